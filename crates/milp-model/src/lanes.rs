//! Filling a matrix one lane (a row or a column) at a time.

use crate::{Matrix, ModelError, Order};

/// A [`Matrix`] whose last lane is open. Closing the lane restores the matrix's invariants.
#[derive(Clone, Debug)]
pub struct Lanes {
    matrix: Matrix,
    /// For each index, its position in the last lane that held it. A stale entry is harmless,
    /// because each is checked against the open lane before use.
    places: Vec<u32>,
    /// The repeats found in the open lane so far.
    repeat: Repeat,
}

/// Whether an index occurred more than once in a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Repeat {
    /// No index was repeated.
    #[default]
    None,
    /// This index was repeated, and maybe others too. Their values were summed.
    Summed(u32),
    /// The values of this index have a sum that is not finite.
    Overflowed(u32),
}

impl Matrix {
    /// Copies compressed rows or columns, in a solver's own index types. Lane `i` has `values[k]`
    /// at `indices[k]`, which is below `width`, for `k` in `starts[i]..starts[i + 1]`. Repeated
    /// entries are summed, and zeros dropped.
    ///
    /// # Errors
    ///
    /// [`ModelError::Length`], [`ModelError::Starts`] or [`ModelError::Index`].
    pub fn new<S: Copy + TryInto<usize>, I: Copy + TryInto<usize>>(
        order: Order,
        width: usize,
        starts: &[S],
        indices: &[I],
        values: &[f64],
    ) -> Result<Self, ModelError> {
        ModelError::check_length("values", values.len(), indices.len())?;
        u32::try_from(width).map_err(|_| ModelError::TooLarge)?;
        if !matches!(starts.first().map(|&start| start.try_into()), Some(Ok(0))) {
            return Err(ModelError::Starts(0));
        }
        let (mut lanes, mut start) = (Lanes::new(order), 0);
        for (position, &end) in starts.iter().enumerate().skip(1) {
            let end = (end.try_into().ok())
                .filter(|end| (start..=indices.len()).contains(end))
                .ok_or(ModelError::Starts(position))?;
            for at in std::mem::replace(&mut start, end)..end {
                let index = indices[at].try_into().ok().filter(|&index| index < width);
                lanes.push(index.ok_or(ModelError::Index(at))? as u32, values[at]);
            }
            lanes.close();
        }
        if start < indices.len() {
            return Err(ModelError::Starts(starts.len() - 1));
        }
        Ok(lanes.finish(width))
    }
}

impl Lanes {
    /// A matrix with no lanes yet.
    pub fn new(order: Order) -> Self {
        let matrix = Matrix {
            order,
            ..Matrix::default()
        };
        Self {
            matrix,
            places: Vec::new(),
            repeat: Repeat::None,
        }
    }

    /// Makes room for this many more lanes and entries.
    pub fn reserve(&mut self, lanes: usize, entries: usize) {
        self.matrix.starts.reserve(lanes);
        self.matrix.indices.reserve(entries);
        self.matrix.values.reserve(entries);
    }

    /// The number of entries so far.
    #[inline]
    pub fn num_entries(&self) -> usize {
        self.matrix.indices.len()
    }

    /// Adds a value to the open lane, unless it is zero.
    #[inline(always)]
    pub fn push(&mut self, index: u32, value: f64) {
        if value != 0.0 {
            self.matrix.indices.push(index);
            self.matrix.values.push(value);
        }
    }

    /// Adds a lane of a matrix to the open lane.
    pub fn extend(&mut self, (indices, values): (&[u32], &[f64])) {
        for (&index, &value) in indices.iter().zip(values) {
            self.push(index, value);
        }
    }

    /// The indices and values of the open lane, as they were added.
    pub fn open_lane(&self) -> (&[u32], &[f64]) {
        let start = self.start();
        (&self.matrix.indices[start..], &self.matrix.values[start..])
    }

    /// Empties the open lane.
    pub fn discard(&mut self) {
        self.truncate(self.start());
    }

    /// Sums the repeats of the open lane if it is mostly repeats, so that they cannot fill memory.
    /// It has at most `width` distinct indices.
    pub fn compact(&mut self, width: usize) {
        if self.num_entries() - self.start() > 2 * width {
            self.sum_repeats();
        }
    }

    /// Ends the open lane, and sums its repeats.
    #[inline]
    pub fn close(&mut self) -> Repeat {
        let lane = &self.matrix.indices[self.start()..];
        let pairs = lane.windows(2);
        if !pairs.fold(true, |increasing, pair| increasing & (pair[0] < pair[1])) {
            self.sum_repeats();
        } else if let Some(&last) = lane.last() {
            self.widen(last);
        }
        self.matrix.starts.push(self.num_entries());
        std::mem::take(&mut self.repeat)
    }

    /// The matrix of the closed lanes. It has `width` columns when the lanes are rows, and the
    /// reverse, or more if an index needs them.
    pub fn finish(mut self, width: usize) -> Matrix {
        self.discard();
        self.matrix.width = self.matrix.width.max(width);
        self.matrix
    }

    #[inline]
    fn widen(&mut self, index: u32) {
        self.matrix.width = self.matrix.width.max(index as usize + 1);
    }

    #[inline]
    fn start(&self) -> usize {
        self.matrix.starts[self.matrix.starts.len() - 1]
    }

    fn truncate(&mut self, length: usize) {
        self.matrix.indices.truncate(length);
        self.matrix.values.truncate(length);
    }

    /// Adds each repeat to the first entry of its index, then drops what has become zero.
    fn sum_repeats(&mut self) {
        let start = self.start();
        self.widen(
            self.matrix.indices[start..]
                .iter()
                .copied()
                .fold(0, u32::max),
        );
        self.places.resize(self.matrix.width, 0);
        let (lane, sums) = (
            &mut self.matrix.indices[start..],
            &mut self.matrix.values[start..],
        );
        let mut summed = false;
        for (at, &index) in lane.iter().enumerate() {
            let place = &mut self.places[index as usize];
            let first = *place as usize;
            if (first < at) & (lane[first.min(at)] == index) {
                sums[first] += std::mem::take(&mut sums[at]);
                summed = true;
                if !sums[first].is_finite() {
                    self.repeat = Repeat::Overflowed(index);
                } else if self.repeat == Repeat::None {
                    self.repeat = Repeat::Summed(index);
                }
            } else {
                *place = at as u32;
            }
        }
        if summed {
            let mut kept = 0;
            for at in 0..lane.len() {
                (lane[kept], sums[kept]) = (lane[at], sums[at]);
                kept += usize::from(sums[at] != 0.0);
            }
            self.truncate(start + kept);
        }
    }
}
