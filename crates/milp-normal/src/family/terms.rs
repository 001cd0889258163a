//! The terms of one row, counted by sign as well as by class.

use super::kind::{Cells, Costed, Length, Magnitude, RowKind, Signs};
use crate::grid::CELLS;
use crate::template::cell;
use crate::{TermCounts, VariableClass, WeightClass};

const CLASSES: usize = VariableClass::ALL.len();

/// A row's terms are grouped by sign, the negative ones first, and then by variable class.
pub(crate) const GROUPS: usize = 2 * CLASSES;

/// The number of a term's group.
#[inline]
pub(crate) fn group_of(is_positive: bool, class: VariableClass) -> usize {
    CLASSES * usize::from(is_positive) + class as usize
}

/// The class of a group's unit weights, and that of its variables.
pub(crate) fn classes_of(group: usize) -> (WeightClass, VariableClass) {
    let unit = [WeightClass::MinusOne, WeightClass::One][group / CLASSES];
    (unit, VariableClass::ALL[group % CLASSES])
}

/// The terms of one sign on one class of variables.
#[derive(Clone, Copy)]
struct Group {
    units: u64,
    others: u64,
}

impl Group {
    /// Whether its `±1` count as `R`.
    ///
    /// In a knapsack row, a weight may be 1 by chance. If it kept the class `1`, that row would
    /// form a family of its own, which the next instance would lack. But a single `R` among `±1` is
    /// a big M, so the `±1` become `R` only when the `R` outnumber them.
    fn absorbs(self) -> bool {
        self.others > self.units
    }

    fn len(self) -> u64 {
        self.units + self.others
    }
}

/// The negative terms and then the positive ones, by variable class.
#[derive(Clone, Copy)]
pub(crate) struct Terms([[Group; CLASSES]; 2]);

impl Terms {
    /// From a row's nine counts, and those of its terms of class `R` that are negative.
    pub(crate) fn new(counts: [u64; CELLS], negative: [u64; CELLS]) -> Self {
        let groups = |class| {
            let [minus, plus, other] = WeightClass::ALL.map(|weight| cell(weight, class));
            [
                Group {
                    units: counts[minus],
                    others: negative[other],
                },
                Group {
                    units: counts[plus],
                    others: counts[other] - negative[other],
                },
            ]
        };
        let groups = VariableClass::ALL.map(groups);
        Self([0, 1].map(|sign| groups.map(|pair| pair[sign])))
    }

    /// From each group's terms of class ±1 and of class `R`, in the order of the groups.
    pub(crate) fn from_groups(counts: [[u32; 2]; GROUPS]) -> Self {
        let group = |[units, others]: [u32; 2]| Group {
            units: units.into(),
            others: others.into(),
        };
        let groups = |sign| VariableClass::ALL.map(|class| group(counts[group_of(sign, class)]));
        Self([false, true].map(groups))
    }

    pub(crate) fn negated(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub(crate) fn len(self) -> u64 {
        self.0.as_flattened().iter().map(|group| group.len()).sum()
    }

    /// A bit for each group, which is set if the group's `±1` count as `R`.
    pub(crate) fn absorbing(self) -> u8 {
        let groups = self.0.as_flattened().iter().enumerate();
        groups
            .map(|(bit, group)| u8::from(group.absorbs()) << bit)
            .sum()
    }

    /// The kind of a `≤` constraint with these terms, of which there must be some.
    pub(crate) fn kind(self, rhs: Magnitude, costed: Costed) -> RowKind {
        let (mut terms, mut others) = (Cells::default(), 0);
        for (unit, groups) in [WeightClass::MinusOne, WeightClass::One]
            .into_iter()
            .zip(self.0)
        {
            for (class, group) in VariableClass::ALL.into_iter().zip(groups) {
                let units = if group.absorbs() { 0 } else { group.units };
                if units > 0 {
                    terms = terms.with(cell(unit, class));
                }
                if group.others > 0 {
                    terms = terms.with(cell(WeightClass::Other, class));
                }
                others += group.len() - units;
            }
        }
        let length = match self.len() {
            1 => Length::One,
            2 => Length::Two,
            _ => Length::More,
        };
        let signs = match self
            .0
            .map(|groups| groups.iter().any(|group| group.len() > 0))
        {
            [true, true] => Signs::Mixed,
            [true, false] => Signs::Negative,
            [false, _] => Signs::Positive,
        };
        RowKind {
            terms,
            rhs,
            length,
            signs,
            weighted: others > 1,
            costed,
        }
    }
}

/// The cells of an objective. It has no big M, so a single cost of class `R` makes all the `±1`
/// costs of that variable class count as `R`.
pub(crate) fn objective_cells(objective: TermCounts) -> Cells {
    let absorbs = |class| objective.counts()[cell(WeightClass::Other, class)] > 0;
    objective
        .iter()
        .fold(Cells::default(), |cells, (weight, class, _)| {
            cells.with(cell(
                if absorbs(class) {
                    WeightClass::Other
                } else {
                    weight
                },
                class,
            ))
        })
}
