//! The compressed sparse constraint matrix.

use std::borrow::Cow;

/// What the lanes of a [`Matrix`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Compressed sparse rows, as an LP file and a [`ModelBuilder`](crate::ModelBuilder) give them.
    Rows,
    /// Compressed sparse columns, as an MPS file gives them.
    Columns,
}

/// A sparse matrix, compressed in the order in which it was read, so that nothing is transposed
/// unasked.
///
/// A *lane* is a row or a column, as [`order`](Self::order) says. Every value is finite and not
/// zero. No index is repeated within a lane, and the indices of a lane need not be sorted.
///
/// `==` holds when two matrices have the same entries, however they are stored.
#[derive(Clone, Debug)]
pub struct Matrix {
    order: Order,
    /// The number of columns when lanes are rows, and the reverse. Every index is below it.
    width: usize,
    starts: Vec<usize>,
    indices: Vec<u32>,
    values: Vec<f64>,
}

impl Matrix {
    /// Whether the lanes are rows or columns.
    #[inline]
    pub fn order(&self) -> Order {
        self.order
    }

    /// Where each lane starts in [`indices`](Self::indices) and [`values`](Self::values), followed
    /// by their length.
    #[inline]
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    /// The column of each entry when lanes are rows, and its row when they are columns.
    #[inline]
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The value of each entry.
    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The indices and values of each lane in turn.
    #[inline]
    pub fn lanes(&self) -> impl ExactSizeIterator<Item = (&[u32], &[f64])> {
        self.starts.windows(2).map(|ends| {
            (
                &self.indices[ends[0]..ends[1]],
                &self.values[ends[0]..ends[1]],
            )
        })
    }

    /// This matrix as compressed rows: itself if it is so already, or else a copy with sorted lanes.
    pub fn by_rows(&self) -> Cow<'_, Matrix> {
        self.in_order(Order::Rows)
    }

    /// This matrix as compressed columns: itself if it is so already, or else a copy with sorted
    /// lanes.
    pub fn by_columns(&self) -> Cow<'_, Matrix> {
        self.in_order(Order::Columns)
    }

    fn in_order(&self, order: Order) -> Cow<'_, Matrix> {
        if self.order == order {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.in_other_order())
        }
    }

    /// A counting sort of the entries by index.
    fn in_other_order(&self) -> Matrix {
        let mut starts = vec![0; self.width + 1];
        for &index in &self.indices {
            starts[index as usize + 1] += 1;
        }
        for lane in 0..self.width {
            starts[lane + 1] += starts[lane];
        }
        let mut next = starts.clone();
        let mut indices = vec![0; self.indices.len()];
        let mut values = vec![0.0; self.values.len()];
        for (lane, (old_indices, old_values)) in self.lanes().enumerate() {
            for (&index, &value) in old_indices.iter().zip(old_values) {
                let at = &mut next[index as usize];
                indices[*at] = lane as u32;
                values[*at] = value;
                *at += 1;
            }
        }
        let order = match self.order {
            Order::Rows => Order::Columns,
            Order::Columns => Order::Rows,
        };
        Matrix {
            order,
            width: self.starts.len() - 1,
            starts,
            indices,
            values,
        }
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|matrix| matrix.by_rows().in_other_order());
        (a.width, a.starts, a.indices, a.values) == (b.width, b.starts, b.indices, b.values)
    }
}

/// Fills a [`Matrix`] a lane at a time, and keeps its invariants.
#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    matrix: Matrix,
    /// For each index, where in its lane it last stood. Stale entries do no harm, since each is
    /// checked against the lane before it is believed.
    places: Vec<u32>,
}

/// What closing a lane found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repeat {
    None,
    /// This index, and maybe others, stood more than once, and the values were summed.
    Summed(u32),
    /// The sum for this index is not finite.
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
        }
    }

    /// The number of entries so far.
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

    /// Ends the open lane, whose indices are below `width`, and sums its repeats.
    #[inline]
    pub fn close(&mut self, width: usize) -> Repeat {
        let start = self.matrix.starts[self.matrix.starts.len() - 1];
        let lane = &self.matrix.indices[start..];
        let increasing = lane
            .windows(2)
            .fold(true, |all, pair| all & (pair[0] < pair[1]));
        let repeat = if increasing {
            Repeat::None
        } else {
            self.sum_repeats(start, width)
        };
        self.matrix.starts.push(self.matrix.indices.len());
        repeat
    }

    fn sum_repeats(&mut self, start: usize, width: usize) -> Repeat {
        self.places.resize(width, 0);
        let Matrix {
            indices, values, ..
        } = &mut self.matrix;
        let (lane, sums) = (&mut indices[start..], &mut values[start..]);
        let mut repeat = Repeat::None;
        for at in 0..lane.len() {
            let index = lane[at];
            let place = &mut self.places[index as usize];
            let first = *place as usize;
            if (first < at) & (lane[first.min(at)] == index) {
                sums[first] += std::mem::take(&mut sums[at]);
                if !sums[first].is_finite() {
                    return Repeat::Overflowed(index);
                }
                repeat = Repeat::Summed(index);
            } else {
                *place = at as u32;
            }
        }
        if repeat != Repeat::None {
            let mut nonzero = sums.iter().map(|&sum| sum != 0.0);
            let kept: Vec<u32> = lane
                .iter()
                .copied()
                .filter(|_| nonzero.next() == Some(true))
                .collect();
            indices.truncate(start);
            indices.extend(kept);
            let kept: Vec<f64> = values.drain(start..).filter(|&sum| sum != 0.0).collect();
            values.extend(kept);
        }
        repeat
    }

    pub fn finish(mut self, width: usize) -> Matrix {
        self.matrix.width = width;
        self.matrix
    }
}
