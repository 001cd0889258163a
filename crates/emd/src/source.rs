//! The caller's costs: a slice or a function.

use fearless_simd::Level;

use crate::Error;
use crate::scan;

#[derive(Clone, Copy)]
pub enum Source<'a> {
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

impl Source<'_> {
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

    /// The least cost, or 0 if that is less. Fails on a cost that is not finite.
    #[inline(always)]
    pub fn floor(self, level: Level, (sources, targets): (usize, usize)) -> Result<f64, Error> {
        if let Self::RowMajor { costs, .. } = self
            && let Some(floor) = scan::floor(level, costs)
        {
            return Ok(floor);
        }
        self.floor_by_cell(sources, targets)
    }

    fn floor_by_cell(self, sources: usize, targets: usize) -> Result<f64, Error> {
        const CHUNK: usize = 64;
        let (mut floor, mut costs) = (0.0, [0.0; CHUNK]);
        for first in (0..targets).step_by(CHUNK) {
            let columns: [u32; CHUNK] = std::array::from_fn(|offset| (first + offset) as u32);
            let costs = &mut costs[..CHUNK.min(targets - first)];
            for row in 0..sources {
                self.fill(row, &columns, false, costs);
                for (column, &value) in (first..).zip(&*costs) {
                    if !value.is_finite() {
                        return Err(Error::InvalidCost { row, column, value });
                    } else if value < floor {
                        floor = value;
                    }
                }
            }
        }
        Ok(floor)
    }
}
