//! A model in a shape that is easy to change, and the changes.

use milp_io::{Model, ModelBuilder, RowKind, Sense, Sos, VariableKind};
use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

const INFINITY: f64 = f64::INFINITY;

#[derive(Clone)]
struct Row {
    name: Vec<u8>,
    kind: RowKind,
    lower: f64,
    upper: f64,
    terms: Vec<(usize, f64)>,
    condition: Option<(usize, bool)>,
}

impl Row {
    fn new(lower: f64, upper: f64, terms: Vec<(usize, f64)>) -> Self {
        Self {
            name: Vec::new(),
            kind: RowKind::Ordinary,
            lower,
            upper,
            terms,
            condition: None,
        }
    }

    fn scale(&mut self, factor: f64) {
        if !fits([self.lower, self.upper], factor) {
            return;
        }
        self.terms.iter_mut().for_each(|term| term.1 *= factor);
        (self.lower, self.upper) = (self.lower * factor, self.upper * factor);
        if factor < 0.0 {
            std::mem::swap(&mut self.lower, &mut self.upper);
        }
    }
}

/// Whether no finite end would become so large that it is read as infinite.
fn fits(ends: [f64; 2], factor: f64) -> bool {
    ends.iter()
        .all(|end| end.is_infinite() || (end * factor).abs() < 1e20)
}

#[derive(Clone)]
struct Column {
    name: Vec<u8>,
    kind: VariableKind,
    lower: f64,
    upper: f64,
    cost: f64,
}

pub struct Spelling {
    sense: Sense,
    offset: f64,
    rows: Vec<Row>,
    columns: Vec<Column>,
    sos: Vec<Sos>,
    random: Pcg64Mcg,
}

fn factor(random: &mut Pcg64Mcg) -> f64 {
    10f64.powf(random.random_range(-3.0..3.0))
}

impl Spelling {
    pub fn new(model: &Model, random: Pcg64Mcg) -> Self {
        let row = |(i, (columns, weights)): (usize, (&[u32], &[f64]))| Row {
            name: model.row_name(i).to_vec(),
            kind: model.row_kinds()[i],
            lower: model.row_lower()[i],
            upper: model.row_upper()[i],
            terms: columns
                .iter()
                .map(|&j| j as usize)
                .zip(weights.iter().copied())
                .collect(),
            condition: model.indicator(i).map(|it| (it.column, it.active)),
        };
        let column = |j| Column {
            name: model.column_name(j).to_vec(),
            kind: model.kinds()[j],
            lower: model.column_lower()[j],
            upper: model.column_upper()[j],
            cost: model.costs()[j],
        };
        Self {
            sense: model.sense(),
            offset: model.offset(),
            rows: model
                .matrix()
                .by_rows()
                .lanes()
                .enumerate()
                .map(row)
                .collect(),
            columns: (0..model.num_columns()).map(column).collect(),
            sos: model.sos().to_vec(),
            random,
        }
    }

    pub fn model(self) -> Model {
        let mut builder = ModelBuilder::new("rewritten");
        builder.set_sense(self.sense);
        builder.set_offset(self.offset);
        for it in self.columns {
            builder.add_variable(it.name, it.kind, it.lower, it.upper, it.cost);
        }
        for it in self.rows {
            let row = builder.add_row_of_kind(it.kind, it.name, it.lower, it.upper, it.terms);
            if let Some((column, active)) = it.condition {
                builder.add_indicator(row, column, active);
            }
        }
        for set in self.sos {
            builder.add_sos(set.name, set.kind, set.members);
        }
        builder.build().unwrap()
    }

    fn add_column(&mut self, kind: VariableKind, lower: f64, upper: f64, cost: f64) -> usize {
        let name = format!("added{}", self.columns.len()).into_bytes();
        self.columns.push(Column {
            name,
            kind,
            lower,
            upper,
            cost,
        });
        self.columns.len() - 1
    }

    pub fn scale_rows(&mut self) {
        self.rows
            .iter_mut()
            .for_each(|row| row.scale(factor(&mut self.random)));
    }

    pub fn scale_objective(&mut self) {
        let factor = factor(&mut self.random);
        self.columns
            .iter_mut()
            .for_each(|column| column.cost *= factor);
        self.offset = (self.offset + self.random.random_range(-9.0..9.0)) * factor;
    }

    pub fn change_units(&mut self) {
        let unit = |column: &mut Column| {
            let unit = factor(&mut self.random);
            if column.kind.is_integer() || !fits([column.lower, column.upper], unit.recip()) {
                return 1.0;
            }
            (column.lower, column.upper) = (column.lower / unit, column.upper / unit);
            column.cost *= unit;
            unit
        };
        let units: Vec<f64> = self.columns.iter_mut().map(unit).collect();
        let terms = self.rows.iter_mut().flat_map(|row| &mut row.terms);
        terms.for_each(|(j, weight)| *weight *= units[*j]);
    }

    pub fn write_bounds_as_rows(&mut self) {
        let columns = self.columns.iter_mut().enumerate();
        for (j, column) in columns.filter(|(_, column)| !column.kind.is_semi()) {
            for (lower, upper) in [(column.lower, INFINITY), (-INFINITY, column.upper)] {
                if lower.is_finite() || upper.is_finite() {
                    self.rows.push(Row::new(lower, upper, vec![(j, 1.0)]));
                }
            }
            if self.random.random_bool(0.75) {
                (column.lower, column.upper) = (-INFINITY, INFINITY);
            }
        }
    }

    pub fn add_slacks(&mut self) {
        for i in 0..self.rows.len() {
            let Row { lower, upper, .. } = self.rows[i];
            let from_lower = upper.is_infinite() || (lower.is_finite() && self.random.random());
            let (side, weight) = if from_lower {
                (lower, -1.0)
            } else {
                (upper, 1.0)
            };
            if lower < upper && side.is_finite() && fits([upper - lower; 2], 1.0) {
                let slack = self.add_column(VariableKind::Continuous, 0.0, upper - lower, 0.0);
                let row = &mut self.rows[i];
                row.terms.push((slack, weight));
                (row.lower, row.upper) = (side, side);
            }
        }
    }

    pub fn add_objective_variable(&mut self) {
        let costs = self
            .columns
            .iter_mut()
            .map(|column| -std::mem::take(&mut column.cost));
        let mut terms: Vec<_> = costs.enumerate().collect();
        terms.retain(|term| term.1 != 0.0);
        terms.push((
            self.add_column(VariableKind::Continuous, -INFINITY, INFINITY, 1.0),
            1.0,
        ));
        let offset = std::mem::take(&mut self.offset);
        let (lower, upper) = match (self.random.random(), self.sense) {
            (true, _) => (offset, offset),
            (false, Sense::Minimize) => (offset, INFINITY),
            (false, Sense::Maximize) => (-INFINITY, offset),
        };
        self.rows.push(Row::new(lower, upper, terms));
    }

    pub fn pad(&mut self) {
        for i in 0..self.rows.len() {
            if self.random.random_bool(0.3) {
                let mut copy = self.rows[i].clone();
                copy.name.clear();
                if self.random.random() {
                    let room = copy.terms.first().map_or(1.0, |term| term.1.abs());
                    (copy.lower, copy.upper) = (copy.lower - room, copy.upper + room);
                }
                copy.scale([1.0, -1.0, 3.0, -0.7][self.random.random_range(0..4)]);
                self.rows.push(copy);
            }
        }
        let kinds = [VariableKind::Continuous, VariableKind::Integer];
        for number in 0..2 + self.rows.len() / 20 {
            let (kind, value) = (kinds[number % 2], self.random.random_range(0..4).into());
            let cost = self.random.random_range(-1..2).into();
            self.add_column(kind, 0.0, value + 1.0, cost);
            let fixed = self.add_column(kind, value, value, cost);
            for _ in 0..self.rows.len().min(3) {
                let i = self.random.random_range(0..self.rows.len());
                let row = &mut self.rows[i];
                let like = row.terms.first().map_or(1.0, |term| term.1);
                let weight = like * self.random.random_range(0.5..2.0);
                row.terms.push((fixed, weight));
                (row.lower, row.upper) = (row.lower + weight * value, row.upper + weight * value);
            }
        }
    }

    pub fn negate(&mut self) {
        for i in 0..self.rows.len() {
            let row = &mut self.rows[i];
            if self.random.random() {
                row.scale(-1.0);
            }
            if row.lower.is_finite() && row.upper.is_finite() && self.random.random() {
                let half = Row {
                    name: Vec::new(),
                    lower: -INFINITY,
                    ..row.clone()
                };
                row.upper = INFINITY;
                self.rows.push(half);
            }
        }
        self.columns
            .iter_mut()
            .for_each(|column| column.cost = -column.cost);
        self.offset = -self.offset;
        self.sense = match self.sense {
            Sense::Minimize => Sense::Maximize,
            Sense::Maximize => Sense::Minimize,
        };
    }

    pub fn shuffle(&mut self) {
        let mut places: Vec<usize> = (0..self.columns.len()).collect();
        places.shuffle(&mut self.random);
        for (j, column) in self.columns.clone().into_iter().enumerate() {
            self.columns[places[j]] = column;
        }
        self.rows.shuffle(&mut self.random);
        for row in &mut self.rows {
            row.terms.shuffle(&mut self.random);
            row.terms.iter_mut().for_each(|(j, _)| *j = places[*j]);
            row.condition = row.condition.map(|(j, active)| (places[j], active));
        }
        let members = self.sos.iter_mut().flat_map(|set| &mut set.members);
        members.for_each(|(j, _)| *j = places[*j]);
    }

    pub fn round(&mut self) {
        let of_columns = self
            .columns
            .iter_mut()
            .flat_map(|it| [&mut it.lower, &mut it.upper, &mut it.cost]);
        let of_rows = self.rows.iter_mut().flat_map(|row| {
            let weights = row.terms.iter_mut().map(|term| &mut term.1);
            weights.chain([&mut row.lower, &mut row.upper])
        });
        for number in of_columns.chain(of_rows).chain([&mut self.offset]) {
            if f64::from(*number as i32) != *number && number.is_finite() {
                *number = format!("{number:.11e}").parse().unwrap();
            }
        }
    }
}
