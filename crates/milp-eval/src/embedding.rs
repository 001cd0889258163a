//! Instances as points, at their Euclidean distance.

use crate::Measure;

/// Why some vectors are no [`Embedding`].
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
#[derive(Clone, Debug, PartialEq)]
pub struct Embedding {
    /// Finite, and all of one length.
    pub(crate) vectors: Vec<Vec<f64>>,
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
        Ok(Self { vectors })
    }

    /// The vector of each instance.
    pub fn vectors(&self) -> &[Vec<f64>] {
        &self.vectors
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
                .fold(0.0, |length: f64, (a, b)| length.hypot(a - b)),
            sum => sum.sqrt(),
        }
    }

    fn instances(&self) -> Option<usize> {
        Some(self.vectors.len())
    }
}
