//! The caller's masses, checked and arranged as rows and columns.
//!
//! Zero masses are left out. As a rule, the longer side becomes the *rows* and the shorter the
//! *columns*, whichever is the supply. Together they are the *nodes*, numbered columns first.

use crate::error::{Error, Side};
use crate::fixed_point::{BitRange, Dyadic, FixedPoint, bit_length};
use crate::mass::Mass;

/// The index that marks the slack node, which absorbs the difference between the totals at no cost.
/// It is the last node of its side.
pub const SLACK: u32 = u32::MAX;

const MAX_MASSES: usize = 1 << 30;
/// With at least this many sources, and at most twice as many targets, the sources stay the rows.
/// Reading the caller's costs in memory order then gains more than transposing would.
const LARGE_SIDE: usize = 256;
/// The share of the larger total that `f64` masses may leave unmoved. The margin admits totals that
/// were made to differ by 1e-9 itself, in floats.
pub const MASS_TOLERANCE: f64 = 1e-9 + 1e-14;

#[derive(Default)]
pub struct Problem {
    /// The caller's index of each row, ascending.
    pub rows: Vec<u32>,
    /// The caller's index of each column, ascending.
    pub columns: Vec<u32>,
    /// Whether the rows are the targets.
    pub transposed: bool,
    /// The lengths of the caller's supply and demand.
    pub shape: (usize, usize),
    /// Masses are counted in multiples of `2^unit`.
    unit: i32,
    /// The bits below the unit, which are kept free for the perturbation.
    spare_bits: u32,
    /// The bits that the magnitude of an amount can need.
    pub bits: u32,
    /// The share of the larger total that stays where it is.
    pub unmoved: f64,
}

impl Problem {
    /// Checks the masses, and lists those that are not zero.
    pub fn read<M: Mass>(&mut self, supply: &[M], demand: &[M]) -> Result<(), Error> {
        let masses = supply.len() + demand.len();
        if masses > MAX_MASSES {
            return Err(Error::TooLarge { masses });
        }
        let mut span = BitRange::EMPTY;
        list_positive(supply, Side::Supply, &mut self.rows, &mut span)?;
        list_positive(demand, Side::Demand, &mut self.columns, &mut span)?;
        self.shape = (supply.len(), demand.len());
        let (sources, targets) = (self.rows.len(), self.columns.len());
        self.transposed = sources < targets && (sources < LARGE_SIDE || 2 * sources < targets);
        if self.transposed {
            std::mem::swap(&mut self.rows, &mut self.columns);
        }
        self.unit = span.low;
        self.spare_bits = bit_length(self.rows.len() + 1) + 1;
        self.bits = span.bits_of_sum(sources.max(targets)) + self.spare_bits;
        Ok(())
    }

    /// Swaps a pair if the problem is transposed. This turns (row, column) into (source, target),
    /// and back.
    pub fn orient<T>(&self, first: T, second: T) -> (T, T) {
        if self.transposed {
            (second, first)
        } else {
            (first, second)
        }
    }

    /// The caller's (source, target) of a (row, column), unless either is the slack.
    pub fn pair(&self, (row, column): (usize, usize)) -> Option<(usize, usize)> {
        let (row, column) = (self.rows[row], self.columns[column]);
        (row != SLACK && column != SLACK).then(|| self.orient(row as usize, column as usize))
    }

    pub fn has_zeros(&self) -> bool {
        let slack = self.rows.ends_with(&[SLACK]) || self.columns.ends_with(&[SLACK]);
        self.nodes() - usize::from(slack) < self.shape.0 + self.shape.1
    }

    pub fn nodes(&self) -> usize {
        self.rows.len() + self.columns.len()
    }

    /// Writes each node's mass, exactly, and returns the rows' total minus the columns' total.
    pub fn count<M: Mass, A: FixedPoint>(
        &mut self,
        supply: &[M],
        demand: &[M],
        amounts: &mut Vec<A>,
    ) -> Result<A, Error> {
        let unit = self.unit - self.spare_bits as i32;
        amounts.clear();
        amounts.reserve(self.nodes() + 1);
        let mut append = |masses: &[M], indices: &[u32]| {
            let mut total = A::ZERO;
            amounts.extend(indices.iter().map(|&index| {
                let amount = A::count(masses[index as usize].to_dyadic(), unit);
                total = total + amount;
                amount
            }));
            total
        };
        let (row_masses, column_masses) = self.orient(supply, demand);
        let columns = append(column_masses, &self.columns);
        let rows = append(row_masses, &self.rows);
        self.unmoved = 0.0;
        if rows == columns {
            return Ok(A::ZERO);
        }
        self.unmoved = share(rows - columns, rows.max(columns)).abs();
        if M::STRICT || self.unmoved > MASS_TOLERANCE {
            let (supply, demand) = self.orient(rows.to_float(unit), columns.to_float(unit));
            return Err(Error::UnequalTotals { supply, demand });
        }
        Ok(rows - columns)
    }

    /// Makes the totals equal, with a slack node on the lighter side.
    pub fn balance<A: FixedPoint>(&mut self, excess: A, amounts: &mut Vec<A>) {
        if excess > A::ZERO {
            amounts.insert(self.columns.len(), excess);
            self.columns.push(SLACK);
        } else if excess < A::ZERO {
            amounts.push(A::ZERO - excess);
            self.rows.push(SLACK);
        }
    }

    /// Leaves out the nodes whose mass has become zero.
    pub fn remove_empty<A: FixedPoint>(&mut self, masses: &mut Vec<A>) {
        let mut is_kept = masses.iter().map(|&mass| mass != A::ZERO);
        self.columns.retain(|_| is_kept.next() == Some(true));
        self.rows.retain(|_| is_kept.next() == Some(true));
        masses.retain(|&mass| mass != A::ZERO);
    }

    /// A flow without the perturbation, which is below half a unit.
    pub fn unperturbed<A: FixedPoint>(&self, flow: A) -> A {
        (flow + A::shifted(1, self.spare_bits as i32 - 1)).without_low_bits(self.spare_bits)
    }

    /// The mass that an amount stands for, without the perturbation, which is below half a unit.
    #[inline]
    pub fn mass<A: FixedPoint>(&self, amount: A) -> Dyadic {
        let half = A::shifted(1, self.spare_bits as i32 - 1);
        let Dyadic { digits, exponent } = (amount + half).leading(self.spare_bits);
        Dyadic {
            digits,
            exponent: exponent + self.unit,
        }
    }
}

fn list_positive<M: Mass>(
    masses: &[M],
    side: Side,
    indices: &mut Vec<u32>,
    span: &mut BitRange,
) -> Result<(), Error> {
    indices.clear();
    indices.reserve(masses.len() + 1);
    for (index, &mass) in masses.iter().enumerate() {
        if !mass.is_valid() {
            return Err(Error::InvalidMass {
                side,
                index,
                value: mass.to_float(),
            });
        }
        if mass > M::default() {
            indices.push(index as u32);
            span.include(mass.to_dyadic());
        }
    }
    Ok(())
}

/// `part / whole`, even where either is beyond the range of floats. `whole` must be positive.
pub fn share<A: FixedPoint>(part: A, whole: A) -> f64 {
    let unit = -whole.leading(0).exponent;
    part.to_float(unit) / whole.to_float(unit)
}
