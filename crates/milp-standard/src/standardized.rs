//! The result of standardising.

use milp_model::{Indicator, Lanes, Model, Order, Parts, RowKind, Sos};

use crate::Removed;
use crate::reduction::{Reduction, sign};
use crate::rules::{ORDER, reduce};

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
    /// Those of row `i` are from `row_starts[i]` to `row_starts[i + 1]`.
    row_origins: Vec<usize>,
    row_starts: Vec<usize>,
    factor: f64,
    constant: f64,
    removed: Removed,
}

impl Standardized {
    /// The model: a minimisation with no constant, whose matrix is by rows. Its rows and columns
    /// keep their names and their order.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model alone.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// For each column, the column of the original that it is.
    pub fn column_origins(&self) -> &[usize] {
        &self.column_origins
    }

    /// The rows of the original that a row stands for. The first gave it its name and its weights,
    /// and the others were parallel to it. The row `0 ≥ 1` stands for the rows that were left with
    /// no terms and do not hold, which are none if a variable's bounds were at fault.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row_origins(&self, row: usize) -> &[usize] {
        &self.row_origins[self.row_starts[row]..self.row_starts[row + 1]]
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
        let mut parts = Parts {
            name: original.name().to_vec(),
            objective_name: original.objective_name().to_vec(),
            ..Parts::default()
        };
        let mut places = vec![0; original.num_columns()];
        let mut column_origins = Vec::with_capacity(original.num_columns());
        for (j, column) in reduction
            .columns
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_live)
        {
            places[j] = column_origins.len() as u32;
            column_origins.push(j);
            let (lower, upper) = column.bounds.ends();
            parts.push_column(column.kind, lower, upper, column.cost);
            parts.column_names.push(original.column_name(j));
        }
        let place = |column: usize| places[column] as usize;
        parts.sos.extend(original.sos().iter().map(|set| {
            Sos {
                members: set
                    .members
                    .iter()
                    .map(|&(j, weight)| (place(j), weight))
                    .collect(),
                ..set.clone()
            }
        }));

        let (mut lanes, mut merged) = (Lanes::new(Order::Rows), merged_rows(&reduction));
        let (mut row_origins, mut row_starts) = (Vec::new(), vec![0]);
        for (i, row) in reduction
            .rows
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_live)
        {
            if row.is_conditional
                && let Some(indicator) = original.indicator(i)
            {
                parts.indicators.push(Indicator {
                    row: parts.num_rows(),
                    column: place(indicator.column),
                    ..*indicator
                });
            }
            let (lower, upper) = row.sides.ends();
            parts.push_row(RowKind::Ordinary, lower, upper);
            parts.row_names.push(original.row_name(i));
            reduction
                .terms(i)
                .for_each(|(j, weight)| lanes.push(places[j], weight));
            lanes.close();
            row_origins.push(i);
            while let Some((kept, other)) = merged.pop_if(|&mut (kept, _)| kept <= i) {
                row_origins.extend((kept == i).then_some(other));
            }
            row_starts.push(row_origins.len());
        }
        if reduction.is_contradicted {
            parts.push_row(RowKind::Ordinary, 1.0, f64::INFINITY);
            parts.row_names.push(b"infeasible");
            lanes.close();
            row_origins.extend(&reduction.contradictions);
            row_starts.push(row_origins.len());
        }
        parts.matrix = lanes.finish(parts.num_columns());

        Self {
            model: Model::new(parts).expect("every rule keeps the numbers finite"),
            column_origins,
            row_origins,
            row_starts,
            factor: sign(original),
            constant: sign(original) * reduction.constant + 0.0,
            removed: reduction.removed,
        }
    }
}

/// Each merged row after the row that it ended up in, in descending order.
fn merged_rows(reduction: &Reduction) -> Vec<(usize, usize)> {
    let mut ends = foldhash::HashMap::default();
    for &(kept, row) in reduction.merged.iter().rev() {
        let end = ends.get(&kept).copied().unwrap_or(kept);
        ends.insert(row, end);
    }
    let pairs = ends
        .into_iter()
        .map(|(row, end)| (end as usize, row as usize));
    let mut merged: Vec<_> = pairs.collect();
    merged.sort_unstable_by(|a, b| b.cmp(a));
    merged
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
