//! Constraints or variables of one kind, taken together.

pub(crate) mod kind;
pub(crate) mod terms;

use foldhash::HashMap;

use kind::Kind;

/// All the `≤` constraints, or all the variables, of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Family<K> {
    /// What they have in common: a [`RowKind`](crate::RowKind) or a
    /// [`ColumnKind`](crate::ColumnKind).
    pub kind: K,
    /// How many they are.
    pub members: u64,
    /// How many terms of `≤` constraints they hold between them.
    pub nonzeros: u64,
}

impl<K> Family<K> {
    /// The terms in one of these constraints, or the constraints that hold one of these variables,
    /// on average. It is at least 1.
    pub fn mean_length(&self) -> f64 {
        self.nonzeros as f64 / self.members as f64
    }

    /// Its mass in a transport, before the masses are scaled to add up to one: the fourth root of
    /// its nonzeros. The root lets a family of one constraint count beside a family of thousands.
    pub fn mass(&self) -> f64 {
        // Unlike `powf`, `sqrt` gives the same bits on every platform.
        (self.nonzeros as f64).sqrt().sqrt()
    }

    pub(crate) fn words(&self) -> [u64; 3]
    where
        K: Kind,
    {
        [self.kind.code(), self.members, self.nonzeros]
    }
}

/// One family for each kind among `parts`, in ascending order.
pub(crate) fn pooled<K: Kind>(parts: impl Iterator<Item = Family<K>>) -> Vec<Family<K>> {
    // Kinds come in runs, so only the start of a run is looked up.
    let mut pools: HashMap<K, [u64; 2]> = HashMap::default();
    let mut run = (None, &mut [0; 2]);
    for part in parts {
        if run.0 != Some(part.kind) {
            run = (Some(part.kind), pools.entry(part.kind).or_default());
        }
        run.1[0] += part.members;
        run.1[1] += part.nonzeros;
    }
    let family = |(kind, [members, nonzeros]): (K, [u64; 2])| Family {
        kind,
        members,
        nonzeros,
    };
    let mut families: Vec<_> = pools.into_iter().map(family).collect();
    families.sort_unstable_by_key(|family| family.kind);
    families
}

/// Refuses families that no model gives.
#[cfg(feature = "serde")]
pub(crate) fn checked<'de, D, K>(deserializer: D) -> Result<Vec<Family<K>>, D::Error>
where
    D: serde::Deserializer<'de>,
    K: Kind + serde::Deserialize<'de>,
{
    let families: Vec<Family<K>> = serde::Deserialize::deserialize(deserializer)?;
    let has_terms = |family: &Family<K>| {
        family.kind.cells() != kind::Cells::default()
            && (1..=family.nonzeros).contains(&family.members)
    };
    let fault = if !families.iter().all(has_terms) {
        "a family has no members, or a member has no terms"
    } else if !families.is_sorted_by(|a, b| a.kind < b.kind) {
        "the families are not in strictly ascending order"
    } else if families.len() > crate::MAX_TEMPLATES {
        "there are more families than any model has"
    } else {
        return Ok(families);
    };
    Err(serde::de::Error::custom(fault))
}
