//! Copies, edited copies and leaks.

use milp_metric::copies::{Finding, Relation};
use serde::Serialize;

use crate::error::Result;
use crate::evidence::{Evidence, Signatures, find, note_unsigned};
use crate::load::{Detail, Extract, Instances};
use crate::{Listener, Source};

/// The duplicates in a set, or of one set in another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Duplicates {
    /// How many instances were looked for.
    pub instances: usize,
    /// One for each instance that has a finding, in the order given.
    pub findings: Vec<Duplicate>,
    /// The names in each group of confirmed copies. In a leak check, only the groups that reach
    /// into both sets are here, each with the names from the other set last.
    pub groups: Vec<Vec<String>>,
    /// The instances without the confirmed copies: the first of each group stays or, in a leak
    /// check, none that has a copy in the other set.
    pub unique: Vec<String>,
}

/// An instance and its closest relative.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Duplicate {
    /// The instance's name.
    pub file: String,
    /// The name of its first copy, or else of its closest relative.
    pub other: String,
    /// Whether that is a copy, a possible one or an edited one.
    pub relation: Relation,
    /// The share of their constraints that they have in common, from 0 to 1.
    pub shared: f64,
}

impl Duplicates {
    /// How many instances have this finding.
    pub fn count(&self, relation: Relation) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.relation == relation)
            .count()
    }
}

/// Finds each instance's copies and edited copies among the others or, unless it is empty, in
/// `against`. A [`Source::Form`] has no signature, so no copy of it is found.
pub fn duplicates(
    sources: &[Source<'_>],
    against: &[Source<'_>],
    listener: &dyn Listener,
) -> Result<Duplicates> {
    fn examined<'a>(set: &'a Instances<Evidence<'a>>) -> crate::evidence::Examined<'a> {
        (&set.entries, &set.values)
    }
    let load = |sources| Signatures.load(sources, Detail::Hashes, listener);
    let set = load(sources)?;
    let other = (!against.is_empty()).then(|| load(against)).transpose()?;
    let sets = Vec::from_iter([&set].into_iter().chain(&other).map(examined));
    note_unsigned(&sets, listener);
    let found = find(sets[0], sets.get(1).copied(), listener)?;

    let entries = Vec::from_iter(sets.iter().flat_map(|(entries, _)| *entries));
    let name = |place: usize| entries[place].name.clone();
    let duplicate = |(place, finding): (usize, &Option<Finding>)| {
        let Finding {
            other,
            relation,
            shared,
        } = (*finding)?;
        Some(Duplicate {
            file: name(place),
            other: name(other),
            relation,
            shared,
        })
    };
    // Within a set, every copy but the first names an earlier one.
    let is_removed = |place: usize| {
        found.findings[place].is_some_and(|it| {
            it.relation == Relation::Copy && (other.is_some() || it.other < place)
        })
    };
    let instances = set.entries.len();
    Ok(Duplicates {
        instances,
        findings: found
            .findings
            .iter()
            .enumerate()
            .filter_map(duplicate)
            .collect(),
        groups: (found.groups.iter())
            .map(|group| group.iter().copied().map(name).collect())
            .collect(),
        unique: (0..instances)
            .filter(|&place| !is_removed(place))
            .map(name)
            .collect(),
    })
}
