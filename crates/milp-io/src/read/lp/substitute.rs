//! Replacing columns by sums, once the whole file has shown what they are.

use foldhash::HashMap;
use milp_model::{Lanes, Order, Parts, VariableKind, bound};
use smallvec::SmallVec;

use crate::read::warning::{WarningKind, Warnings};
use crate::read::{Cause, Result};

/// A column, and the sum that takes its place.
pub(super) struct Substitution {
    pub column: usize,
    /// Where the column first stood.
    pub line: u64,
    /// Factors and the names of their variables. An empty name makes a constant.
    pub terms: Vec<(f64, Vec<u8>)>,
}

/// What has become of a column.
enum Image {
    Kept(u32),
    Sum(Box<Sum>),
}

struct Sum {
    terms: SmallVec<[(u32, f64); 2]>,
    constant: f64,
    line: u64,
}

/// Applies substitutions that are sorted by column, to a model that is stored by rows. The columns
/// stay in the order of their first mention.
pub(super) fn substitute(
    model: &mut Parts,
    substitutions: Vec<Substitution>,
    warnings: &mut Warnings,
) -> Result<()> {
    let images = replace_columns(model, substitutions);
    let mut rows = Lanes::new(Order::Rows);
    for (row, (columns, values)) in model.matrix.lanes().enumerate() {
        let (mut constant, mut line) = (0.0, 0);
        for (&column, &value) in columns.iter().zip(values) {
            match &images[column as usize] {
                Image::Kept(column) => rows.push(*column, value),
                Image::Sum(sum) => {
                    for &(column, factor) in &sum.terms {
                        rows.push(column, factor * value);
                    }
                    (constant, line) = (constant + sum.constant * value, sum.line);
                }
            }
        }
        rows.close();
        if constant != 0.0 {
            let name = model.row_names.get(row);
            if !constant.is_finite() {
                return Err(Cause::NotFinite.about(name).on_line(line));
            }
            warnings.add(WarningKind::ConstantAmongTerms, line, name);
            for side in [&mut model.row_lower[row], &mut model.row_upper[row]] {
                *side = bound(*side - constant);
            }
        }
    }
    model.matrix = rows.finish(model.num_columns());

    let members = model.sos.iter_mut().flat_map(|set| &mut set.members);
    let switches = model
        .indicators
        .iter_mut()
        .map(|indicator| &mut indicator.column);
    for column in members.map(|(column, _)| column).chain(switches) {
        match &images[*column] {
            Image::Kept(new) => *column = *new as usize,
            Image::Sum(sum) => {
                let error = Cause::Expected("one variable before the arrow").about(b"");
                return Err(error.on_line(sum.line));
            }
        }
    }
    Ok(())
}

/// Gives the model its new columns and costs, and returns the image of each old column.
fn replace_columns(model: &mut Parts, substitutions: Vec<Substitution>) -> Vec<Image> {
    use std::mem::take;
    let (old_names, costs, kinds) = (
        take(&mut model.column_names),
        take(&mut model.costs),
        take(&mut model.kinds),
    );
    let (lower, upper) = (take(&mut model.column_lower), take(&mut model.column_upper));
    // Only a name that is in some sum can be met twice, so only those are kept in the map.
    let terms = substitutions
        .iter()
        .flat_map(|substitution| &substitution.terms);
    let names = terms.map(|(_, name)| name).filter(|name| !name.is_empty());
    let mut columns: HashMap<_, _> = names.map(|name| (name.clone(), None)).collect();
    let mut add_cost = |model: &mut Parts, name: &[u8], cost: f64| {
        let next = model.num_columns();
        let column = columns
            .get_mut(name)
            .map_or(next, |column| *column.get_or_insert(next));
        if column == next {
            model.column_names.push(name);
            model.push_column(VariableKind::Continuous, 0.0, f64::INFINITY, 0.0);
        }
        model.costs[column] += cost;
        column
    };
    let mut substitutions = substitutions.into_iter().peekable();
    let mut images = Vec::with_capacity(costs.len());
    for (old, &cost) in costs.iter().enumerate() {
        let Some(Substitution { line, terms, .. }) =
            substitutions.next_if(|substitution| substitution.column == old)
        else {
            let column = add_cost(model, old_names.get(old), cost);
            model.kinds[column] = kinds[old];
            (model.column_lower[column], model.column_upper[column]) = (lower[old], upper[old]);
            images.push(Image::Kept(column as u32));
            continue;
        };
        let mut sum = Sum {
            terms: SmallVec::new(),
            constant: 0.0,
            line,
        };
        for (factor, name) in terms {
            if name.is_empty() {
                sum.constant += factor;
            } else {
                sum.terms
                    .push((add_cost(model, &name, factor * cost) as u32, factor));
            }
        }
        model.offset += sum.constant * cost;
        images.push(Image::Sum(Box::new(sum)));
    }
    images
}
