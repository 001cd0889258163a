//! What can go wrong.

use milp_progress::Cancelled;

/// The largest distance accepted. No sum over all pairs of items of distances below it overflows.
pub(crate) const MAX_DISTANCE: f64 = 1e250;

/// Why a question about a set of items has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument has the wrong length.
    #[error("expected {expected} {what}, but got {found}")]
    Length {
        /// What the argument holds.
        what: &'static str,
        /// The length that the other arguments call for.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// A distance is negative, too large or NaN.
    #[error("a distance must be from 0 to {MAX_DISTANCE:e}, but one is {0:e}")]
    Distance(f64),
    /// A clustering was made for another space.
    #[error("the clustering is not of this set")]
    ForeignClustering,
    /// A set has no item.
    #[error("the set is empty")]
    Empty,
    /// Nothing was asked for, or more than the set holds.
    #[error("cannot take {asked} from a set of {items}: ask for 1 to {items}")]
    Count {
        /// The number of clusters or items asked for.
        asked: usize,
        /// The size of the set.
        items: usize,
    },
    /// A selection is to keep an item that the set does not have.
    #[error("there is no item {0}")]
    NoSuchItem(usize),
    /// A selection's kept items and quotas do not allow its size.
    #[error("cannot take {asked}: the kept items and the quotas allow {least} to {most}")]
    Controls {
        /// The number of items asked for.
        asked: usize,
        /// The number that are kept.
        least: usize,
        /// The most that the quotas allow.
        most: usize,
    },
    /// Too many points are connected for average linkage.
    #[error("steps shorter than {radius} connect more than {limit} points")]
    Component {
        /// The radius asked for.
        radius: f64,
        /// The most points in one component.
        limit: usize,
    },
    /// The system does not give the memory for a matrix.
    #[error("this needs {} MiB of memory at once, which is more than is available", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// How much it needs.
        bytes: u64,
    },
    /// The transport between two sets could not be solved.
    #[error(transparent)]
    Transport(#[from] emd::Error),
    /// The progress listener asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn check_length(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if expected == found {
            Ok(())
        } else {
            Err(Self::Length {
                what,
                expected,
                found,
            })
        }
    }

    pub(crate) fn check_count(asked: usize, items: usize) -> Result<(), Self> {
        match items {
            0 => Err(Self::Empty),
            _ if (1..=items).contains(&asked) => Ok(()),
            _ => Err(Self::Count { asked, items }),
        }
    }
}
