//! Indicators, special ordered sets and semi-continuous variables as the rows that people write in
//! their place. Only classes are taken from the result, so a big M need only differ from the unit.

use std::borrow::Cow;

use milp_model::{Model, ModelBuilder, Sos, SosKind, VariableKind};

use crate::VariableClass;

const INFINITY: f64 = f64::INFINITY;

/// The big M. It is above the unit, and irrational so that no sum with a typed number is 0 or ±1.
const M: f64 = std::f64::consts::PI;

/// A model with nothing but rows and bounds. Its first columns are those that it was made from.
pub(super) struct Linear<'a> {
    pub model: Cow<'a, Model>,
    /// If the model is new, the row that each of its first rows came from.
    origins: Vec<usize>,
}

impl<'a> Linear<'a> {
    pub fn of(model: &'a Model) -> Self {
        let mut linear = Self {
            model: Cow::Borrowed(model),
            origins: Vec::new(),
        };
        let has_semi = model.kinds().iter().any(|kind| kind.is_semi());
        let has_contradiction = model
            .matrix()
            .lanes()
            .any(|(columns, _)| columns.is_empty());
        if has_contradiction
            || has_semi
            || !model.sos().is_empty()
            || !model.indicators().is_empty()
        {
            let mut builder = ModelBuilder::new("");
            add_variables(&mut builder, model);
            let origins = add_rows(&mut builder, model);
            for j in (0..model.num_columns()).filter(|&j| model.kinds()[j].is_semi()) {
                let switch = add_binary(&mut builder);
                builder.add_row("", -INFINITY, 0.0, [(j, 1.0), (switch, -M)]);
                builder.add_row("", 0.0, INFINITY, [(j, 1.0), (switch, -M / 2.0)]);
            }
            model
                .sos()
                .iter()
                .for_each(|set| add_set(&mut builder, model, set));
            // It fails only if the new rows or columns are past 32-bit indices.
            if let Ok(model) = builder.build() {
                linear = Self {
                    model: Cow::Owned(model),
                    origins,
                };
            }
        }
        linear
    }

    /// The row that one of its rows came from, if any.
    pub fn origin(&self, row: usize) -> Option<usize> {
        match self.model {
            Cow::Borrowed(_) => Some(row),
            Cow::Owned(_) => self.origins.get(row).copied(),
        }
    }
}

fn add_binary(builder: &mut ModelBuilder) -> usize {
    builder.add_variable("", VariableKind::Integer, 0.0, 1.0, 0.0)
}

fn add_variables(builder: &mut ModelBuilder, model: &Model) {
    for (j, &kind) in model.kinds().iter().enumerate() {
        let (lower, upper) = (model.column_lower()[j], model.column_upper()[j]);
        builder.add_variable("", kind, lower, upper, model.costs()[j]);
    }
}

/// Each side of a conditional row becomes a row with a term for its indicator.
fn add_rows(builder: &mut ModelBuilder, model: &Model) -> Vec<usize> {
    let mut origins = Vec::new();
    for (i, (columns, weights)) in model.matrix().by_rows().lanes().enumerate() {
        let terms = || {
            columns
                .iter()
                .map(|&j| j as usize)
                .zip(weights.iter().copied())
        };
        let (lower, upper) = (model.row_lower()[i], model.row_upper()[i]);
        let Some(indicator) = model.indicator(i) else {
            // The row `0 ≥ 1` gets a variable, so that it makes a family.
            let filler = columns.is_empty().then(|| (add_binary(builder), 1.0));
            builder.add_row("", lower, upper, terms().chain(filler));
            origins.push(i);
            continue;
        };
        let integers = terms().filter(|&(j, _)| model.kinds()[j].is_integer());
        let largest = integers.fold(0.0, |largest, (_, weight)| weight.abs().max(largest));
        for (sign, side) in [(1.0, upper), (-1.0, -lower)]
            .into_iter()
            .filter(|it| it.1.is_finite())
        {
            // The row is scaled so that its side and its integers' weights are at most 1, and so
            // below M.
            let scale = Some(largest.max(side.abs()))
                .filter(|scale| scale.is_normal())
                .unwrap_or(1.0);
            let scaled = |(j, weight): (usize, f64)| match model.kinds()[j].is_integer() {
                true => (j, sign * weight / scale),
                false => (j, sign * weight.signum()),
            };
            let (weight, shift) = if indicator.active { (M, M) } else { (-M, 0.0) };
            let terms = terms().map(scaled).chain([(indicator.column, weight)]);
            builder.add_row("", -INFINITY, side / scale + shift, terms);
            origins.push(i);
        }
    }
    origins
}

/// Writes a special ordered set with binary switches, of which at most one is on. A member is zero
/// unless one of its switches is on. In a set of type 1 each member has one switch, and a binary
/// member serves as its own. In a set of type 2 each pair of neighbours shares a switch.
fn add_set(builder: &mut ModelBuilder, model: &Model, set: &Sos) {
    let width = if set.kind == SosKind::One { 1 } else { 2 };
    let mut members = set.members.clone();
    if members.len() <= width {
        return;
    }
    members.sort_by(|a, b| a.1.total_cmp(&b.1));
    let bounds = |j: usize| (model.column_lower()[j], model.column_upper()[j]);
    let mut switch = |&(j, _): &(usize, f64)| {
        let class = VariableClass::of(model.kinds()[j].is_integer(), bounds(j).0, bounds(j).1);
        if width == 1 && class == VariableClass::Binary {
            j
        } else {
            add_binary(builder)
        }
    };
    let switches: Vec<usize> = members[width - 1..].iter().map(&mut switch).collect();
    for (place, &(j, _)) in members.iter().enumerate() {
        let own = &switches[(place + 1).saturating_sub(width)..switches.len().min(place + 1)];
        for (sign, bound) in [(1.0, bounds(j).1), (-1.0, -bounds(j).0)] {
            if bound > 0.0 && own != [j] {
                let terms = own.iter().map(|&switch| (switch, -M));
                builder.add_row("", -INFINITY, 0.0, terms.chain([(j, sign)]));
            }
        }
    }
    builder.add_row(
        "",
        -INFINITY,
        1.0,
        switches.into_iter().map(|switch| (switch, 1.0)),
    );
}
