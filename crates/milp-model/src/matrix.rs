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

/// A sparse matrix, compressed in the order in which it was read, so that it is transposed only on
/// request.
///
/// A *lane* is a row or a column, as [`order`](Self::order) says. No value is zero, and in a
/// [`Model`](crate::Model) every value is finite. No index is repeated within a lane, and the
/// indices of a lane need not be sorted.
///
/// `==` holds when two matrices have the same entries, however they are stored.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub(crate) order: Order,
    /// The number of columns when lanes are rows, and the reverse. Every index is below it.
    pub(crate) width: usize,
    pub(crate) starts: Vec<usize>,
    pub(crate) indices: Vec<u32>,
    pub(crate) values: Vec<f64>,
}

/// No rows and no columns.
impl Default for Matrix {
    fn default() -> Self {
        Self {
            order: Order::Rows,
            width: 0,
            starts: vec![0],
            indices: Vec::new(),
            values: Vec::new(),
        }
    }
}

impl Matrix {
    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        match self.order {
            Order::Rows => (self.starts.len() - 1, self.width),
            Order::Columns => (self.width, self.starts.len() - 1),
        }
    }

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

    /// The indices and values of one lane.
    ///
    /// # Panics
    ///
    /// If there is no such lane.
    #[inline]
    pub fn lane(&self, lane: usize) -> (&[u32], &[f64]) {
        let entries = self.starts[lane]..self.starts[lane + 1];
        (&self.indices[entries.clone()], &self.values[entries])
    }

    /// The indices and values of each lane in turn.
    #[inline]
    pub fn lanes(&self) -> impl ExactSizeIterator<Item = (&[u32], &[f64])> {
        (0..self.starts.len() - 1).map(|lane| self.lane(lane))
    }

    /// This matrix as compressed rows: itself if it is so already, or else a copy with sorted
    /// lanes.
    pub fn by_rows(&self) -> Cow<'_, Matrix> {
        self.in_order(Order::Rows)
    }

    /// This matrix as compressed columns: itself if it is so already, or else a copy with sorted
    /// lanes.
    pub fn by_columns(&self) -> Cow<'_, Matrix> {
        self.in_order(Order::Columns)
    }

    /// The row of the entry at this place among the values.
    pub(crate) fn row_of(&self, entry: usize) -> usize {
        match self.order {
            Order::Rows => self.starts.partition_point(|&start| start <= entry) - 1,
            Order::Columns => self.indices[entry] as usize,
        }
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
