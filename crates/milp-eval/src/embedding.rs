//! Instances as points, at their Euclidean distance.

use std::fmt;

use crate::Measure;

/// Why some vectors do not make an [`Embedding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EmbeddingError {
    /// This vector is longer or shorter than the first.
    #[error("vector {0} has another length than the first")]
    Length(usize),
    /// This vector holds NaN or an infinity.
    #[error("vector {0} holds a number that is not finite")]
    NotFinite(usize),
}

/// A vector for each instance. As a [`Measure`], it is the Euclidean distance between them.
///
/// This is how a neural network's outputs or a list of features are scored. See also
/// [`read_embedding`](crate::read_embedding) and [`Features::embed`](crate::Features::embed).
///
/// ```
/// use milp_eval::{Embedding, Measure};
///
/// let embedding = Embedding::new([[0.0, 0.0], [3.0, 4.0]])?;
/// assert_eq!(embedding.distance(0, 1), 5.0);
/// # Ok::<(), milp_eval::EmbeddingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Embedding {
    /// Finite, and all of one length.
    pub(crate) vectors: Vec<Vec<f64>>,
    pub(crate) columns: Option<Columns>,
}

/// Embeddings are equal if their vectors are, wherever those came from.
impl PartialEq for Embedding {
    fn eq(&self, other: &Self) -> bool {
        self.vectors == other.vectors
    }
}

impl Embedding {
    /// The embedding of one vector an instance.
    ///
    /// # Errors
    ///
    /// If their lengths differ, or a number is not finite.
    pub fn new(
        vectors: impl IntoIterator<Item = impl Into<Vec<f64>>>,
    ) -> Result<Self, EmbeddingError> {
        let vectors: Vec<Vec<f64>> = vectors.into_iter().map(Into::into).collect();
        for (i, vector) in vectors.iter().enumerate() {
            if vector.len() != vectors[0].len() {
                return Err(EmbeddingError::Length(i));
            }
            if !vector.iter().all(|x| x.is_finite()) {
                return Err(EmbeddingError::NotFinite(i));
            }
        }
        Ok(Self {
            vectors,
            columns: None,
        })
    }

    /// The vector of each instance.
    pub fn vectors(&self) -> &[Vec<f64>] {
        &self.vectors
    }

    /// What became of the columns of the file, if the vectors were read from one.
    pub fn columns(&self) -> Option<&Columns> {
        self.columns.as_ref()
    }
}

/// The names of an embedding file's columns, other than `file`, in their order.
///
/// It displays as one line: `coordinates: "x", "y"; left out: "X" (row numbers)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// Those that hold the coordinates.
    pub used: Vec<String>,
    /// The others, with why.
    pub left_out: Vec<(String, LeftOut)>,
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A run such as `e0` to `e511` is named by its ends, so that a stray column stands out.
        let stem = |name: &String| {
            name.trim_end_matches(|c: char| c.is_ascii_digit())
                .to_owned()
        };
        let runs = self.used.chunk_by(|a, b| stem(a) == stem(b));
        let used: Vec<String> = runs
            .flat_map(|run| match run {
                [first, _, _, .., last] => {
                    vec![format!("{first:?} to {last:?} ({} columns)", run.len())]
                }
                _ => run.iter().map(|name| format!("{name:?}")).collect(),
            })
            .collect();
        write!(f, "coordinates: {}", used.join(", "))?;
        for (place, (name, why)) in self.left_out.iter().enumerate() {
            let lead = if place == 0 { "; left out:" } else { "," };
            write!(f, "{lead} {name:?} ({why})")?;
        }
        Ok(())
    }
}

/// Why a column of an embedding file holds no coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LeftOut {
    /// It is the class column, or is called `class`, `subclass`, `label` or `split`.
    Label,
    /// It counts the rows from 0 or 1, or is called `index` or `id`, or holds whole numbers under a
    /// header that R or pandas give to row numbers, such as `X` or `Unnamed: 0`.
    RowNumbers,
    /// It has no name.
    Unnamed,
    /// It holds words, and no number.
    Text,
    /// It holds nothing.
    Empty,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Label => "labels",
            Self::RowNumbers => "row numbers",
            Self::Unnamed => "no name",
            Self::Text => "text",
            Self::Empty => "empty",
        })
    }
}

/// Independent sums, which the compiler keeps in vector registers.
const LANES: usize = 8;

impl Measure for Embedding {
    /// NaN if either instance is not covered.
    fn distance(&self, query: usize, reference: usize) -> f64 {
        let (Some(a), Some(b)) = (self.vectors.get(query), self.vectors.get(reference)) else {
            return f64::NAN;
        };
        let mut sums = [0.0; LANES];
        let mut add = |a: &[f64], b: &[f64]| {
            for ((sum, a), b) in sums.iter_mut().zip(a).zip(b) {
                *sum += (a - b) * (a - b);
            }
        };
        let ((a_lanes, a_rest), (b_lanes, b_rest)) =
            (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
        a_lanes.iter().zip(b_lanes).for_each(|(a, b)| add(a, b));
        add(a_rest, b_rest);
        match sums.iter().sum::<f64>() {
            // The squares overflow long before the distance does.
            f64::INFINITY => a
                .iter()
                .zip(b)
                .fold(0.0, |length, (a, b)| libm::hypot(length, a - b)),
            sum => sum.sqrt(),
        }
    }

    fn instances(&self) -> Option<usize> {
        Some(self.vectors.len())
    }
}
