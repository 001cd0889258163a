//! The caller's costs: a slice or a function.

use fearless_simd::Level;

use crate::error::Error;
use crate::scan;

/// A finite cost must be at least this large to be treated as forbidding its pair.
pub const HUGE: f64 = 1e12;

/// What one pass over finite costs finds.
#[derive(Clone, Copy, Default)]
pub struct CostRange {
    /// The minimum of zero and all costs.
    pub least_cost: f64,
    /// Whether a magnitude reaches [`HUGE`].
    pub has_huge: bool,
}

impl CostRange {
    /// `None` if a cost is not finite.
    #[inline(always)]
    pub fn of(level: Level, costs: &[f64]) -> Option<Self> {
        let (least_cost, has_huge) = match scan::least_cost(level, costs, HUGE) {
            Some(least_cost) => (least_cost, false),
            None => (scan::least_cost(level, costs, f64::INFINITY)?, true),
        };
        Some(Self {
            least_cost,
            has_huge,
        })
    }
}

#[derive(Clone, Copy)]
pub enum CostMatrix<'a> {
    RowMajor { costs: &'a [f64], targets: usize },
    Function(&'a dyn CostFunction),
}

/// A function of (source, target), behind one dynamic call a row rather than one a cell.
pub trait CostFunction {
    /// Writes the costs from source `row` to the targets `columns` or, if `transposed`, to target
    /// `row` from the sources `columns`.
    fn fill(&self, row: usize, columns: &[u32], transposed: bool, out: &mut [f64]);
}

impl<F: Fn(usize, usize) -> f64> CostFunction for F {
    #[inline(always)]
    fn fill(&self, row: usize, columns: &[u32], transposed: bool, out: &mut [f64]) {
        let cells = out.iter_mut().zip(columns);
        if transposed {
            cells.for_each(|(cost, &column)| *cost = self(column as usize, row));
        } else {
            cells.for_each(|(cost, &column)| *cost = self(row, column as usize));
        }
    }
}

impl CostMatrix<'_> {
    /// As [`CostFunction::fill`].
    #[inline(always)]
    pub fn fill(self, row: usize, columns: &[u32], transposed: bool, out: &mut [f64]) {
        match self {
            Self::RowMajor { costs, targets } => {
                (|source, target| costs[source * targets + target])
                    .fill(row, columns, transposed, out);
            }
            Self::Function(function) => function.fill(row, columns, transposed, out),
        }
    }

    pub fn at(self, source: usize, target: usize) -> f64 {
        let mut cost = [0.0];
        self.fill(source, &[target as u32], false, &mut cost);
        cost[0]
    }

    /// Fails on a cost that is not finite.
    #[inline(always)]
    pub fn range(self, level: Level, shape: (usize, usize)) -> Result<CostRange, Error> {
        if let Self::RowMajor { costs, .. } = self
            && let Some(range) = CostRange::of(level, costs)
        {
            return Ok(range);
        }
        self.range_by_cell(shape)
    }

    fn range_by_cell(self, shape: (usize, usize)) -> Result<CostRange, Error> {
        let mut range = CostRange::default();
        self.try_for_each(shape, |row, column, value| {
            if !(0.0..HUGE).contains(&value) {
                if !value.is_finite() {
                    return Err(Error::InvalidCost { row, column, value });
                }
                range.least_cost = range.least_cost.min(value);
                range.has_huge |= value.abs() >= HUGE;
            }
            Ok(())
        })?;
        Ok(range)
    }

    /// Visits each (source, target, cost).
    #[inline(always)]
    pub fn try_for_each(
        self,
        (sources, targets): (usize, usize),
        mut visit: impl FnMut(usize, usize, f64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        const CHUNK: usize = 64;
        let mut costs = [0.0; CHUNK];
        for first in (0..targets).step_by(CHUNK) {
            let columns: [u32; CHUNK] = std::array::from_fn(|offset| (first + offset) as u32);
            let costs = &mut costs[..CHUNK.min(targets - first)];
            for row in 0..sources {
                self.fill(row, &columns, false, costs);
                for (column, &cost) in (first..).zip(&*costs) {
                    visit(row, column, cost)?;
                }
            }
        }
        Ok(())
    }
}
