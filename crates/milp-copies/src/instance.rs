//! The input and the output of [`find`](crate::find).

use serde::{Deserialize, Serialize};

use crate::Signature;

/// What is known of an instance without its model. Any of it may be missing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instance<'a> {
    /// Its signature, of the current [`Signature::REVISION`].
    pub signature: Option<&'a Signature>,
    /// A digest of the model exactly as it was read. Instances that share it are copies.
    pub exact: Option<u128>,
    /// A hash that copies often share, but that proves nothing. It is used only where one of two
    /// instances has no signature, and makes them [`Relation::Possible`] copies.
    pub content_hash: Option<u128>,
}

impl<'a> From<&'a Signature> for Instance<'a> {
    fn from(signature: &'a Signature) -> Self {
        Self {
            signature: Some(signature),
            ..Self::default()
        }
    }
}

/// Which instances are looked for among which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Each among all the others.
    Within,
    /// Those before this position, among those from it on. Only the former have findings.
    Against(usize),
}

impl Scope {
    pub(crate) fn is_query(self, instance: usize) -> bool {
        !matches!(self, Self::Against(first) if instance >= first)
    }

    pub(crate) fn is_target(self, instance: usize) -> bool {
        !matches!(self, Self::Against(first) if instance < first)
    }
}

/// How two instances are related, from the closest relation to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// They are confirmed to be one model.
    Copy,
    /// They may be one model. That could be neither confirmed nor ruled out.
    Possible,
    /// They share most of their constraints, and more than chance or a common formulation explains.
    Edited,
}

impl Relation {
    /// `copy`, `possible` or `edited`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Copy => "copy",
            Self::Possible => "possible",
            Self::Edited => "edited",
        }
    }
}

/// The closest relative of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The position of its first copy, or else of its closest relative.
    pub other: usize,
    /// How the two are related.
    pub relation: Relation,
    /// The share of their constraints that they have in common: 1 for a copy or a possible one, and
    /// an estimate for an edited one.
    pub shared: f64,
}

/// What [`find`](crate::find) found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Duplicates {
    /// The finding of each instance that was looked for, by position.
    pub findings: Vec<Option<Finding>>,
    /// The groups of confirmed copies, in the order of their first members, and each ascending.
    /// Under [`Scope::Against`], only those that have members in both sets.
    pub groups: Vec<Vec<usize>>,
}
