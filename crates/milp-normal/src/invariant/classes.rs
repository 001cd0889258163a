//! Kinds of constraint and of variable, from classes that have no scale.
//!
//! A row's unit is the smallest magnitude among its integer terms, and their weights and its sides
//! are classed against that. A continuous variable can be in any units, so only its sign counts.

use milp_model::Model;

use crate::family::terms::{GROUPS, Terms, classes_of, group_of};
use crate::grid::cell_at;
use crate::template::cell;
use crate::{Cells, ColumnKind, CostSign, Costed, Magnitude, RowKind, VariableClass, WeightClass};

/// Magnitudes whose ratio is this close to 1 are equal. It is far above the rounding of a file, and
/// as a power of two it is not the exact difference between any two numbers that people type.
const TOLERANCE: f64 = 1.0 / (1 << 25) as f64;

#[inline]
fn is_unit(number: f64, unit: f64) -> bool {
    (number.abs() - unit).abs() <= TOLERANCE * unit
}

#[inline]
fn signed_unit(number: f64) -> WeightClass {
    if number > 0.0 {
        WeightClass::One
    } else {
        WeightClass::MinusOne
    }
}

/// A variable, and what is known so far of its uses.
#[derive(Clone, Copy)]
struct Column {
    kind: ColumnKind,
    constraints: u64,
}

impl Column {
    /// The group of its terms that have this weight's sign, and whether the weight is of class `R`.
    #[inline]
    fn term(&self, weight: f64, unit: f64) -> (usize, bool) {
        let class = self.kind.class;
        let is_other = (class != VariableClass::Continuous) & !is_unit(weight, unit);
        (group_of(weight > 0.0, class), is_other)
    }
}

/// All that decides the kinds of a row's constraints.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    /// For each group, the negative ones first, its terms of class ±1 and those of class `R`.
    counts: [[u32; 2]; GROUPS],
    costed: Costed,
    /// The upper side, and the lower one.
    sides: [Option<Magnitude>; 2],
}

/// The kinds of the `≤` constraints that a row of one [`Shape`] stands for.
#[derive(Clone, Copy)]
struct Constraints {
    shape: Shape,
    kinds: [Option<RowKind>; 2],
    /// The cells that a term adds to its variable's uses, indexed like the shape's counts.
    uses: [[Cells; 2]; GROUPS],
}

impl Constraints {
    fn new(shape: Shape) -> Self {
        let terms = Terms::from_groups(shape.counts);
        let class =
            |group: usize, is_other: bool| match is_other || terms.absorbing() >> group & 1 == 1 {
                true => WeightClass::Other,
                false => classes_of(group).0,
            };
        // A side counts as ±1 only if some integer weight does. In a knapsack row all weights count
        // as `R`, and a side that equals the smallest is a coincidence.
        let has_unit = (0..GROUPS).any(|group| {
            let is_integer = classes_of(group).1 != VariableClass::Continuous;
            is_integer && shape.counts[group][0] > 0 && class(group, false) != WeightClass::Other
        });
        let [upper, lower] = shape.sides.map(|side| match side {
            Some(Magnitude::Unit) if !has_unit => Some(Magnitude::Other),
            side => side,
        });
        let cells = |weight: WeightClass| {
            let sides = [(weight, upper), (weight.negated(), lower)].into_iter();
            sides
                .filter_map(|(weight, side)| Some(cell_at(weight, side? as usize)))
                .fold(Cells::default(), Cells::with)
        };
        Self {
            shape,
            kinds: [(terms, upper), (terms.negated(), lower)]
                .map(|(terms, side)| Some(terms.kind(side?, shape.costed))),
            uses: std::array::from_fn(|group| {
                [false, true].map(|other| cells(class(group, other)))
            }),
        }
    }
}

/// Calls `row` for each `≤` constraint, and `column` for each variable that is in one, with its
/// index in `model`, its kind and its length. Returns the cells of the objective, which must be
/// minimised.
pub(super) fn classify(
    model: &Model,
    mut row: impl FnMut(usize, RowKind, u64),
    mut column: impl FnMut(usize, ColumnKind, u64),
) -> Cells {
    let mut columns = columns(model);
    let mut known = foldhash::HashMap::default();
    let mut last: Option<Constraints> = None;
    for (i, (indices, weights)) in model.matrix().by_rows().lanes().enumerate() {
        if indices.is_empty() {
            continue;
        }
        let terms = || {
            indices
                .iter()
                .map(|&j| j as usize)
                .zip(weights.iter().copied())
        };
        let (mut unit, mut costed) = (f64::INFINITY, 0);
        for (j, weight) in terms() {
            let kind = columns[j].kind;
            if (kind.class != VariableClass::Continuous) & (weight.abs() < unit) {
                unit = weight.abs();
            }
            costed += usize::from(kind.cost != CostSign::Zero);
        }
        let unit = if unit.is_finite() { unit } else { 0.0 };
        let mut shape = Shape {
            counts: [[0; 2]; GROUPS],
            costed: match costed {
                0 => Costed::None,
                _ if costed == indices.len() => Costed::All,
                _ => Costed::Some,
            },
            sides: [model.row_upper()[i], model.row_lower()[i]].map(|side| magnitude(side, unit)),
        };
        for (j, weight) in terms() {
            let (group, is_other) = columns[j].term(weight, unit);
            shape.counts[group][usize::from(is_other)] += 1;
        }

        // Rows come in runs of one shape, so only the start of a run is looked up.
        let constraints = match &last {
            Some(last) if last.shape == shape => last,
            _ => last.insert(
                *known
                    .entry(shape)
                    .or_insert_with(|| Constraints::new(shape)),
            ),
        };
        let mut count = 0;
        for kind in constraints.kinds.into_iter().flatten() {
            row(i, kind, indices.len() as u64);
            count += 1;
        }
        for (j, weight) in terms() {
            let column = &mut columns[j];
            let (group, is_other) = column.term(weight, unit);
            column.kind.uses = column
                .kind
                .uses
                .union(constraints.uses[group][usize::from(is_other)]);
            column.constraints += count;
        }
    }
    for (j, used) in columns
        .iter()
        .enumerate()
        .filter(|(_, it)| it.constraints > 0)
    {
        column(j, used.kind, used.constraints);
    }
    objective(model.costs(), &columns)
}

fn columns(model: &Model) -> Vec<Column> {
    let column = |(j, &cost): (usize, &f64)| Column {
        kind: ColumnKind {
            uses: Cells::default(),
            class: VariableClass::of(
                model.kinds()[j].is_integer(),
                model.column_lower()[j],
                model.column_upper()[j],
            ),
            cost: match cost {
                0.0 => CostSign::Zero,
                ..0.0 => CostSign::Negative,
                _ => CostSign::Positive,
            },
        },
        constraints: 0,
    };
    model.costs().iter().enumerate().map(column).collect()
}

/// The class of a finite side, in a row whose `unit` is zero if it has none.
#[inline]
fn magnitude(side: f64, unit: f64) -> Option<Magnitude> {
    side.is_finite().then(|| {
        if side.abs() <= TOLERANCE * unit {
            Magnitude::Zero
        } else if is_unit(side, unit) {
            Magnitude::Unit
        } else {
            Magnitude::Other
        }
    })
}

/// The costs of a class of integers are ±1 if they are all of one magnitude. That of a continuous
/// variable is ±1 if it is the only cost, as a makespan's is.
fn objective(costs: &[f64], columns: &[Column]) -> Cells {
    let terms = || {
        let terms = costs.iter().zip(columns).filter(|&(&cost, _)| cost != 0.0);
        terms.map(|(&cost, column)| (cost, column.kind.class))
    };
    let mut ranges = [(f64::INFINITY, 0.0_f64); VariableClass::ALL.len()];
    for (cost, class) in terms() {
        let (least, most) = &mut ranges[class as usize];
        (*least, *most) = (least.min(cost.abs()), most.max(cost.abs()));
    }
    let mut are_units = ranges.map(|(least, most)| is_unit(most, least));
    are_units[VariableClass::Continuous as usize] = terms().nth(1).is_none();
    terms().fold(Cells::default(), |cells, (cost, class)| {
        let weight = if are_units[class as usize] {
            signed_unit(cost)
        } else {
            WeightClass::Other
        };
        cells.with(cell(weight, class))
    })
}
