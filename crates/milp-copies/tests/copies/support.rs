//! Models that are easy to write and change, and the findings among them.

use milp_copies::model::{Model, ModelBuilder, RowKind, Sense, SosKind, VariableKind};
use milp_copies::{Duplicates, Instance, Relation, Scope, Signature, find};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
pub use rand_pcg::Pcg64Mcg as Random;

pub const INFINITY: f64 = f64::INFINITY;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

#[derive(Clone, Debug)]
pub struct Column {
    pub kind: VariableKind,
    pub bounds: [f64; 2],
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub kind: RowKind,
    pub sides: [f64; 2],
    pub terms: Vec<(usize, f64)>,
    pub condition: Option<(usize, bool)>,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub sense: Sense,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub sets: Vec<(SosKind, Vec<(usize, f64)>)>,
}

impl Draft {
    /// A model of binary variables with these costs, and no rows yet.
    pub fn binary(costs: impl IntoIterator<Item = f64>) -> Self {
        let column = |cost| Column {
            kind: VariableKind::Integer,
            bounds: [0.0, 1.0],
            cost,
        };
        Self {
            columns: costs.into_iter().map(column).collect(),
            ..Self::default()
        }
    }

    /// A model of `n` binary variables that cost `cost` each, and a row that sums each of `sets`.
    pub fn unweighted(
        n: usize,
        cost: f64,
        sides: [f64; 2],
        sets: impl IntoIterator<Item = Vec<usize>>,
    ) -> Self {
        let mut draft = Self::binary(vec![cost; n]);
        for set in sets {
            draft.row(sides, set.into_iter().map(|j| (j, 1.0)));
        }
        draft
    }

    pub fn row(&mut self, sides: [f64; 2], terms: impl IntoIterator<Item = (usize, f64)>) {
        let terms = terms.into_iter().collect();
        self.rows.push(Row {
            kind: RowKind::Ordinary,
            sides,
            terms,
            condition: None,
        });
    }

    pub fn model(&self) -> Model {
        let mut builder = ModelBuilder::new("");
        builder.set_sense(self.sense);
        for it in &self.columns {
            builder.add_variable("", it.kind, it.bounds[0], it.bounds[1], it.cost);
        }
        for it in &self.rows {
            let row =
                builder.add_row_of_kind(it.kind, "", it.sides[0], it.sides[1], it.terms.clone());
            if let Some((column, active)) = it.condition {
                builder.add_indicator(row, column, active);
            }
        }
        for (kind, members) in &self.sets {
            builder.add_sos("", *kind, members.clone());
        }
        builder.build().unwrap()
    }

    /// The same model in another order, with half of its rows negated.
    pub fn shuffled(&self, random: &mut Random) -> Self {
        let mut places = Vec::from_iter(0..self.columns.len());
        places.shuffle(random);
        let mut draft = self.clone();
        for (column, &place) in self.columns.iter().zip(&places) {
            draft.columns[place] = column.clone();
        }
        draft.rows.shuffle(random);
        for row in &mut draft.rows {
            row.terms.shuffle(random);
            row.terms
                .iter_mut()
                .for_each(|term| term.0 = places[term.0]);
            row.condition = row.condition.map(|(j, active)| (places[j], active));
            if random.random() {
                row.sides = [-row.sides[1], -row.sides[0]];
                row.terms.iter_mut().for_each(|term| term.1 = -term.1);
            }
        }
        for (_, members) in &mut draft.sets {
            members.shuffle(random);
            members
                .iter_mut()
                .for_each(|member| member.0 = places[member.0]);
        }
        draft
    }

    /// The same model with each row times its own number, written with 12 digits.
    pub fn scaled_and_rounded(&self, random: &mut Random) -> Self {
        let mut draft = self.clone();
        for row in &mut draft.rows {
            let factor = random.random_range(0.01..100.0);
            for number in row
                .terms
                .iter_mut()
                .map(|term| &mut term.1)
                .chain(&mut row.sides)
            {
                *number = format!("{:.11e}", *number * factor).parse().unwrap();
            }
        }
        draft
    }
}

pub fn duplicates(drafts: &[Draft], scope: Scope, at_hand: bool) -> Duplicates {
    let signatures = Vec::from_iter(drafts.iter().map(|draft| Signature::of(&draft.model())));
    let instances = Vec::from_iter(signatures.iter().map(Instance::from));
    find(
        &instances,
        scope,
        |i| at_hand.then(|| drafts[i].model()),
        &(),
    )
    .unwrap()
}

/// The relation of two models, with no model at hand and then with both.
pub fn relations(a: &Draft, b: &Draft) -> [Option<Relation>; 2] {
    let pair = [a.clone(), b.clone()];
    [false, true]
        .map(|at_hand| duplicates(&pair, Scope::Within, at_hand).findings[0].map(|it| it.relation))
}
