//! The caller's costs, served a row at a time in the layout of the [`Problem`].

use crate::Error;
use crate::problem::{Problem, SLACK};
use crate::scan::{LANES, Lanes};

/// A problem of up to this many blocks (512 KiB) is copied once, and then read from the copy.
const RESIDENT_BLOCKS: usize = 8192;
/// So is one whose rows are this short, since that copy is linear in the number of masses.
const RESIDENT_WIDTH: usize = 2;

/// Where the caller keeps the costs.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    RowMajor(&'a [f64]),
    Function(&'a dyn CostFunction),
}

/// A function of (source, target), behind one dynamic call a row rather than one a cell.
pub trait CostFunction {
    fn fill(&self, row: usize, columns: &[u32], transposed: bool, out: &mut [f64]);
}

impl<F: Fn(usize, usize) -> f64> CostFunction for F {
    #[inline]
    fn fill(&self, row: usize, columns: &[u32], transposed: bool, out: &mut [f64]) {
        let cells = out.iter_mut().zip(columns);
        if transposed {
            cells.for_each(|(cost, &column)| *cost = self(column as usize, row));
        } else {
            cells.for_each(|(cost, &column)| *cost = self(row, column as usize));
        }
    }
}

impl Source<'_> {
    /// The cost from a source to a target, by the caller's indices.
    pub fn at(self, problem: &Problem, source: usize, target: usize) -> f64 {
        match self {
            Self::RowMajor(costs) => costs[source * problem.shape.1 + target],
            Self::Function(function) => {
                let mut cost = [0.0];
                function.fill(source, &[target as u32], false, &mut cost);
                cost[0]
            }
        }
    }

    /// Names the first cost that is not finite.
    pub fn check(self, problem: &Problem) -> Result<(), Error> {
        for row in 0..problem.shape.0 {
            for column in 0..problem.shape.1 {
                let value = self.at(problem, row, column);
                if !value.is_finite() {
                    return Err(Error::InvalidCost { row, column, value });
                }
            }
        }
        Ok(())
    }
}

/// Rows of costs in whole blocks. The padding is zero.
pub struct Costs<'a> {
    source: Source<'a>,
    pub problem: &'a Problem,
    /// Every row if `resident`, or else the last one asked for.
    blocks: &'a mut [Lanes],
    resident: bool,
    /// The blocks in a row.
    pub width: usize,
}

impl<'a> Costs<'a> {
    pub fn new(
        source: Source<'a>,
        problem: &'a Problem,
        buffer: &'a mut Vec<Lanes>,
    ) -> Result<Self, Error> {
        source.check(problem)?;
        let rows = problem.rows.len();
        let width = problem.columns.len().div_ceil(LANES);
        let resident = width <= RESIDENT_WIDTH || rows.saturating_mul(width) <= RESIDENT_BLOCKS;
        buffer.clear();
        buffer.resize(if resident { rows * width } else { width }, [0.0; LANES]);
        let mut costs = Self {
            source,
            problem,
            blocks: buffer,
            resident,
            width,
        };
        if resident {
            (0..rows).for_each(|row| costs.load(row, row * width));
        }
        Ok(costs)
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &[Lanes] {
        if self.resident {
            &self.blocks[row * self.width..][..self.width]
        } else {
            self.load(row, 0);
            self.blocks
        }
    }

    fn load(&mut self, row: usize, block: usize) {
        let problem = self.problem;
        let out = self.blocks[block..][..self.width].as_flattened_mut();
        let row = problem.rows[row];
        if row == SLACK {
            return out.fill(0.0);
        }
        let columns = problem
            .columns
            .strip_suffix(&[SLACK])
            .unwrap_or(&problem.columns);
        match self.source {
            Source::RowMajor(costs) => {
                let cost = |source: usize, target: usize| costs[source * problem.shape.1 + target];
                cost.fill(row as usize, columns, problem.transposed, out);
            }
            Source::Function(function) => {
                function.fill(row as usize, columns, problem.transposed, out)
            }
        }
    }
}
