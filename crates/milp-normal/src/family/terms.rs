//! The terms of one row, counted by sign as well as by class.

use super::kind::{Cells, Costed, Length, Magnitude, RowKind, Signs};
use crate::template::cell;
use crate::{TermCounts, VariableClass, WeightClass};

/// The terms of one sign on one class of variables.
#[derive(Clone, Copy)]
struct Group {
    units: u64,
    others: u64,
}

impl Group {
    /// Whether its `±1` count as `R`.
    ///
    /// A knapsack's item of weight 1 is an item like any other. If it kept its class it would make
    /// a new kind of row and a family of its own, in this instance and not in the next. But one `R`
    /// among `±1` is a big M, so it takes a majority to absorb them.
    fn absorbs(self) -> bool {
        self.others > self.units
    }

    fn len(self) -> u64 {
        self.units + self.others
    }
}

/// The negative terms and then the positive ones, by variable class.
#[derive(Clone, Copy)]
pub(crate) struct Terms([[Group; 3]; 2]);

impl Terms {
    /// From a row's nine counts, and those of its terms of class `R` that are negative.
    pub(crate) fn new(counts: [u64; 9], negative: [u64; 9]) -> Self {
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
    pub(crate) fn from_groups(counts: [[u32; 2]; 6]) -> Self {
        let group = |[units, others]: [u32; 2]| Group {
            units: units.into(),
            others: others.into(),
        };
        Self([0, 3].map(|first| [0, 1, 2].map(|class| group(counts[first + class]))))
    }

    pub(crate) fn negated(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub(crate) fn len(self) -> u64 {
        self.0.as_flattened().iter().map(|group| group.len()).sum()
    }

    /// Six bits, in the order of the groups, for those whose `±1` count as `R`.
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

/// An objective has no big M, so a single `R` absorbs the `±1` of its variable class.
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
