//! The costs, read a row at a time in the layout of the [`Problem`], through a small buffer called
//! the window.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use crate::cost_matrix::{CostMatrix, CostRange};
use crate::error::Error;
use crate::problem::{Problem, SLACK};
use crate::scan::{self, LANES, Lanes};
use crate::scatter::scattered;

/// A problem of up to this many blocks (512 KiB) fits the window whole, and is read only once.
const RESIDENT_BLOCKS: usize = 8192;
/// A problem whose rows have at most this many blocks is also copied whole, since that copy is
/// linear in the number of masses.
const RESIDENT_WIDTH: usize = 2;
/// Rows that run down the caller's matrix are read this many at a time, to use whole cache lines.
const TRANSPOSED_HEIGHT: usize = 16;

/// Rows of finite costs in whole blocks. The padding is zero.
pub struct CostWindow<'a> {
    /// The processor's vector instructions.
    pub level: Level,
    matrix: CostMatrix<'a>,
    pub problem: &'a Problem,
    /// `height` rows from row `first` on, each of `width` blocks.
    window: &'a mut [Lanes],
    first: usize,
    height: usize,
    pub width: usize,
    /// Costs above this are lowered to it.
    cap: f64,
}

impl<'a> CostWindow<'a> {
    #[inline(always)]
    pub fn new(
        level: Level,
        matrix: CostMatrix<'a>,
        problem: &'a Problem,
        buffer: &'a mut Vec<Lanes>,
    ) -> Result<(Self, CostRange), Error> {
        let rows = problem.rows.len();
        let width = problem.columns.len().div_ceil(LANES);
        let is_function = matches!(matrix, CostMatrix::Function(_));
        let height = if width <= RESIDENT_WIDTH || rows.saturating_mul(width) <= RESIDENT_BLOCKS {
            rows
        } else if problem.transposed && !is_function {
            TRANSPOSED_HEIGHT
        } else {
            1
        };
        if buffer.len() < height * width {
            buffer.resize(height * width, [0.0; LANES]);
        }
        let window = &mut buffer[..height * width];
        let mut costs = Self {
            level,
            matrix,
            problem,
            window,
            first: 0,
            height,
            width,
            cap: f64::INFINITY,
        };
        if width > 0 {
            costs.load(0);
        }
        // If the window holds every cost, the check reads the window, so that a cost function is
        // not called twice for each cell.
        let copy = costs
            .resident()
            .filter(|_| is_function && !problem.has_zeros());
        let range = match copy.and_then(|copy| CostRange::of(level, copy.as_flattened())) {
            Some(range) => range,
            None => matrix.range(level, problem.shape)?,
        };
        Ok((costs, range))
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &[Lanes] {
        if row.wrapping_sub(self.first) >= self.height {
            self.load(row - row % self.height);
        }
        &self.window[(row - self.first) * self.width..][..self.width]
    }

    /// Every row, if the window holds them all.
    #[inline(always)]
    pub fn resident(&self) -> Option<&[Lanes]> {
        (self.height == self.problem.rows.len()).then_some(self.window)
    }

    /// All rows, in scattered groups that each need at most one move of the window.
    #[inline(always)]
    pub fn scattered_rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let rows = self.problem.rows.len();
        let (group, groups) = if self.height == rows {
            (1, rows)
        } else {
            (self.height, rows.div_ceil(self.height))
        };
        scattered(groups).map(move |index| index * group..rows.min((index + 1) * group))
    }

    /// One cost, without the cap.
    pub fn at(&self, row: usize, column: usize) -> f64 {
        let pair = self.problem.pair((row, column));
        pair.map_or(0.0, |(source, target)| self.matrix.at(source, target))
    }

    /// Lowers every cost above `cap` to `cap`, which must not be negative.
    pub fn set_cap(&mut self, cap: f64) {
        self.cap = cap;
        self.load(self.first);
    }

    fn load(&mut self, first: usize) {
        self.first = first;
        dispatch!(self.level, simd => self.fill_window(simd));
    }

    #[inline(always)]
    fn fill_window<S: Simd>(&mut self, simd: S) {
        let Problem {
            rows,
            columns,
            transposed,
            ..
        } = self.problem;
        let (width, window) = (self.width, &mut *self.window);
        let rows = without_slack(&rows[self.first..rows.len().min(self.first + self.height)]);
        let columns = without_slack(columns);
        match self.matrix {
            CostMatrix::RowMajor { costs, targets } if *transposed => {
                for (block, sources) in columns.chunks(LANES).enumerate() {
                    let lines: [&[f64]; LANES] = std::array::from_fn(|lane| {
                        &costs[sources[lane.min(sources.len() - 1)] as usize * targets..][..targets]
                    });
                    for (place, &row) in rows.iter().enumerate() {
                        let cells = f64x8::from_fn(simd, |lane| lines[lane][row as usize]);
                        window[place * width + block] = first_lanes(simd, cells, sources.len());
                    }
                }
                if columns.len() == (width - 1) * LANES {
                    window
                        .iter_mut()
                        .skip(width - 1)
                        .step_by(width)
                        .for_each(|slack| *slack = [0.0; LANES]);
                }
            }
            matrix => {
                let whole_rows = match matrix {
                    CostMatrix::RowMajor { costs, targets } if targets == columns.len() => costs,
                    _ => &[],
                };
                for (place, &row) in rows.iter().enumerate() {
                    let (out, last) = (&mut window[place * width..][..width], width - 1);
                    let start = row as usize * columns.len();
                    if let Some(cells) = whole_rows.get(start..start + LANES * width) {
                        // The last block runs on into the next row, which is masked off.
                        let cells = cells.as_chunks().0;
                        if last > 0 {
                            out[..last].copy_from_slice(&cells[..last]);
                        }
                        out[last] = first_lanes(
                            simd,
                            f64x8::load_array_ref(simd, &cells[last]),
                            columns.len() - last * LANES,
                        );
                    } else {
                        out[last] = [0.0; LANES];
                        matrix.fill(row as usize, columns, *transposed, out.as_flattened_mut());
                    }
                }
            }
        }
        // What is left is the slack row, or lies past the last row.
        if rows.len() < self.height {
            window[rows.len() * width..].fill([0.0; LANES]);
        }
        if self.cap < f64::INFINITY {
            for block in window {
                f64x8::load_array_ref(simd, block)
                    .min(self.cap)
                    .store_array(block);
            }
        }
    }
}

#[inline(always)]
fn without_slack(indices: &[u32]) -> &[u32] {
    indices.strip_suffix(&[SLACK]).unwrap_or(indices)
}

/// The first `count` lanes, and zero in the rest.
#[inline(always)]
fn first_lanes<S: Simd>(simd: S, cells: f64x8<S>, count: usize) -> Lanes {
    scan::lane_numbers(simd)
        .simd_lt(count as f64)
        .select(cells, f64x8::splat(simd, 0.0))
        .to_array()
}
