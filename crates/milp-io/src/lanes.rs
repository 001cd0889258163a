//! Filling a matrix a lane at a time.

use crate::matrix::{Matrix, Order};

/// A [`Matrix`] whose last lane is open. Closing the lane restores the matrix's invariants.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    matrix: Matrix,
    /// For each index, where in its lane it last stood. Stale entries do no harm, since each is
    /// checked against the lane before it is believed.
    places: Vec<u32>,
    /// What the open lane has shown so far.
    repeat: Repeat,
}

/// Whether an index stood more than once in a lane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Repeat {
    #[default]
    None,
    /// This one did, and maybe others, and the values were summed.
    Summed(u32),
    /// The sum for this one is not finite.
    Overflowed(u32),
}

impl Lanes {
    pub fn new(order: Order) -> Self {
        let matrix = Matrix {
            order,
            width: 0,
            starts: vec![0],
            indices: Vec::new(),
            values: Vec::new(),
        };
        Self {
            matrix,
            places: Vec::new(),
            repeat: Repeat::None,
        }
    }

    /// The number of entries so far.
    #[inline]
    pub fn len(&self) -> usize {
        self.matrix.indices.len()
    }

    /// Adds a finite value to the open lane.
    #[inline(always)]
    pub fn push(&mut self, index: u32, value: f64) {
        if value != 0.0 {
            self.matrix.indices.push(index);
            self.matrix.values.push(value);
        }
    }

    /// Adds a lane of a matrix to the open lane.
    pub fn extend(&mut self, (indices, values): (&[u32], &[f64])) {
        self.matrix.indices.extend_from_slice(indices);
        self.matrix.values.extend_from_slice(values);
    }

    /// Empties the open lane.
    pub fn discard(&mut self) {
        self.truncate(self.start());
    }

    /// Sums the repeats of the open lane if it is mostly repeats, so that they cannot fill memory.
    pub fn compact(&mut self, width: usize) {
        if self.len() - self.start() > 2 * width {
            self.sum_repeats(width);
        }
    }

    /// Ends the open lane, whose indices are below `width`, and sums its repeats.
    #[inline]
    pub fn close(&mut self, width: usize) -> Repeat {
        let lane = &self.matrix.indices[self.start()..];
        if !lane
            .windows(2)
            .fold(true, |increasing, pair| increasing & (pair[0] < pair[1]))
        {
            self.sum_repeats(width);
        }
        self.matrix.starts.push(self.len());
        std::mem::take(&mut self.repeat)
    }

    pub fn finish(mut self, width: usize) -> Matrix {
        self.matrix.width = width;
        self.matrix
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
    fn sum_repeats(&mut self, width: usize) {
        self.places.resize(width, 0);
        let start = self.start();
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
