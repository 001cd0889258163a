//! The result of standardising.

use foldhash::HashMap;
use milp_model::{Indicator, Lanes, Model, Order, Parts, Sos};

use crate::Removed;
use crate::reduction::Reduction;
use crate::rules::{ORDER, reduce};

/// Marks the row `0 ≥ 1` in `row_origins`, since it comes from no single row of the original.
const CONTRADICTION: usize = usize::MAX;

/// Brings `model` to the form that its other spellings share. The [crate's page](crate) has the
/// rules.
pub fn standardize(model: &Model) -> Standardized {
    Standardized::new(reduce(model, ORDER))
}

/// A standardised model, and its relation to the original.
#[derive(Clone, Debug)]
pub struct Standardized {
    model: Model,
    column_origins: Vec<usize>,
    row_origins: Vec<usize>,
    /// For the origins that stand for several rows, those rows.
    groups: HashMap<usize, Vec<usize>>,
    factor: f64,
    constant: f64,
    removed: Removed,
}

impl Standardized {
    /// The model: a minimisation with no constant, whose matrix is by rows. Its rows and columns
    /// keep their order, and have no names. To name them, look up their origins.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// For each column, the column of the original that it is.
    pub fn column_origins(&self) -> &[usize] {
        &self.column_origins
    }

    /// The rows of the original that a row stands for. The first gave it its weights,
    /// and the others were parallel to it. The row `0 ≥ 1` stands for the rows that were left with
    /// no terms and do not hold, which are none if a variable's bounds were at fault.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row_origins(&self, row: usize) -> &[usize] {
        let origin = &self.row_origins[row];
        self.groups
            .get(origin)
            .map_or(std::slice::from_ref(origin), Vec::as_slice)
    }

    /// The original's optimum is this times the result's, plus [`constant`](Self::constant). It is
    /// negative for a maximisation.
    pub fn factor(&self) -> f64 {
        self.factor
    }

    /// The part of the original's optimum that no remaining variable moves.
    pub fn constant(&self) -> f64 {
        self.constant
    }

    /// How many rows and variables each rule removed.
    pub fn removed(&self) -> Removed {
        self.removed
    }

    pub(crate) fn new(reduction: Reduction) -> Self {
        let original = reduction.model;
        let column_origins = live(reduction.columns.iter().map(|column| column.is_live));
        let mut row_origins = live(reduction.rows.iter().map(|row| row.is_live));
        let mut places = vec![0; original.num_columns()];
        (0..)
            .zip(&column_origins)
            .for_each(|(place, &j)| places[j] = place);

        let columns = || column_origins.iter().map(|&j| &reduction.columns[j]);
        let (column_lower, column_upper) = columns().map(|column| column.bounds.ends()).unzip();
        let (row_lower, row_upper) = row_origins.iter().map(|&i| sides(&reduction, i)).unzip();
        let indicator = |indicator: &Indicator| {
            Some(Indicator {
                row: row_origins.binary_search(&indicator.row).ok()?,
                column: places[indicator.column] as usize,
                ..*indicator
            })
        };
        let set = |set: &Sos| Sos {
            members: set
                .members
                .iter()
                .map(|&(j, weight)| (places[j] as usize, weight))
                .collect(),
            ..set.clone()
        };
        let mut parts = Parts {
            name: original.name().to_vec(),
            objective_name: original.objective_name().to_vec(),
            costs: columns().map(|column| column.cost).collect(),
            kinds: columns().map(|column| column.kind).collect(),
            column_lower,
            column_upper,
            row_lower,
            row_upper,
            indicators: original.indicators().iter().filter_map(indicator).collect(),
            sos: original.sos().iter().map(set).collect(),
            ..Parts::default()
        };

        let mut groups = merged_rows(&reduction);
        if reduction.is_contradicted {
            parts.row_lower.push(1.0);
            parts.row_upper.push(f64::INFINITY);
            groups.insert(CONTRADICTION, reduction.contradictions.clone());
            row_origins.push(CONTRADICTION);
        }
        parts.matrix = if reduction.removed.is_empty() && !reduction.is_contradicted {
            reduction.by_rows.into_owned()
        } else {
            let mut lanes = Lanes::new(Order::Rows);
            for &i in &row_origins {
                if i != CONTRADICTION {
                    reduction
                        .terms(i)
                        .for_each(|(j, weight)| lanes.push(places[j], weight));
                }
                lanes.close();
            }
            lanes.finish(column_origins.len())
        };

        Self {
            model: Model::new(parts).expect("every rule keeps the numbers finite"),
            column_origins,
            row_origins,
            groups,
            factor: original.sense().sign(),
            constant: original.sense().sign() * reduction.constant + 0.0,
            removed: reduction.removed,
        }
    }
}

/// The places of the true flags.
fn live(flags: impl ExactSizeIterator<Item = bool>) -> Vec<usize> {
    let mut places = Vec::with_capacity(flags.len());
    places.extend(flags.enumerate().filter(|flag| flag.1).map(|flag| flag.0));
    places
}

/// A row's final sides. A side that lost digits to cancellation is snapped to a multiple of the
/// smallest integer weight, if its rounding error allows. Later steps could not do this, because a
/// model does not keep the errors.
#[inline]
fn sides(reduction: &Reduction, row: usize) -> (f64, f64) {
    let sides = reduction.rows[row].sides;
    if !sides.has_cancelled() {
        return sides.ends();
    }
    let integers = reduction
        .terms(row)
        .filter(|&(j, _)| reduction.columns[j].kind.is_integer());
    let unit = integers.map(|(_, weight)| weight.abs()).reduce(f64::min);
    unit.map_or(sides, |unit| sides.snapped_to(unit)).ends()
}

/// For each row that others ended up in, itself and then those in ascending order.
fn merged_rows(reduction: &Reduction) -> HashMap<usize, Vec<usize>> {
    let (mut ends, mut groups) = (HashMap::default(), HashMap::default());
    for &(kept, row) in reduction.merged.iter().rev() {
        let end = ends.get(&kept).copied().unwrap_or(kept as usize);
        ends.insert(row, end);
        groups
            .entry(end)
            .or_insert_with(|| vec![end])
            .push(row as usize);
    }
    groups
        .values_mut()
        .for_each(|group| group[1..].sort_unstable());
    groups
}

#[cfg(test)]
mod tests {
    use milp_model::{ModelBuilder, VariableKind};
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// A model that zero satisfies, with an optimum, whose rules work in exact arithmetic.
    fn random_model(random: &mut Pcg64Mcg) -> Model {
        let mut builder = ModelBuilder::new("");
        let pick = |values: &[f64], random: &mut Pcg64Mcg| *values.choose(random).unwrap();
        let room = [0.0, 0.0, 1.0, 3.0, f64::INFINITY];
        let mut definition = Vec::new();
        for j in 0..8 {
            let cost = pick(&[0.0, 0.0, 0.0, 1.0, -2.0], random);
            let room = &room[..if cost == 0.0 { 5 } else { 4 }];
            let kind = [VariableKind::Continuous, VariableKind::Integer][j / 6];
            builder.add_variable("", kind, -pick(room, random), pick(room, random), 0.0);
            definition.push((j, -cost));
        }
        let free = f64::INFINITY;
        let objective = builder.add_variable("", VariableKind::Continuous, -free, free, 1.0);
        definition.push((objective, 1.0));
        builder.add_row("", 0.0, pick(&room, random), definition);
        for _ in 0..random.random_range(3..12) {
            let weights = (0..random.random_range(1..4))
                .map(|_| (random.random_range(0..8), pick(&[1.0, -1.0], random)));
            let mut terms: Vec<_> = weights.collect();
            terms.sort_by_key(|term| term.0);
            terms.dedup_by_key(|term| term.0);
            builder.add_row("", -pick(&room, random), pick(&room, random), terms);
        }
        builder.build().unwrap()
    }

    /// The columns, and the rows in an order and a direction of their own.
    fn outcome(standardized: &Standardized) -> impl PartialEq + std::fmt::Debug + use<> {
        let model = standardized.model();
        let row = |(i, (columns, weights)): (usize, (&[u32], &[f64]))| {
            let turned = |number: &f64| (4.0 * number / weights[0]) as i64;
            let mut sides = [model.row_lower()[i], model.row_upper()[i]].map(|side| turned(&side));
            sides.sort_unstable();
            (
                columns.to_vec(),
                weights.iter().map(turned).collect::<Vec<_>>(),
                sides,
            )
        };
        let mut rows: Vec<_> = model.matrix().lanes().enumerate().map(row).collect();
        rows.sort();
        let columns =
            [model.column_lower(), model.column_upper(), model.costs()].map(<[f64]>::to_vec);
        (
            standardized.column_origins().to_vec(),
            columns,
            rows,
            standardized.constant(),
        )
    }

    #[test]
    fn the_order_of_the_rules_does_not_matter() {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let (mut order, mut left) = (ORDER, 0);
        for _ in 0..3000 {
            let model = random_model(&mut random);
            let wanted = standardize(&model);
            left += usize::from(wanted.model().num_rows() > 0);
            for _ in 0..8 {
                order.shuffle(&mut random);
                let found = Standardized::new(reduce(&model, order));
                assert_eq!(outcome(&found), outcome(&wanted), "{order:?}\n{model:?}");
            }
        }
        assert!(left > 500, "{left}");
    }
}
