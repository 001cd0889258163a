//! Which rows and columns of a model a form's lines stand for.

use std::collections::BTreeMap;

use milp_model::Model;

/// The rows and columns of a model that make up each template or family of its form.
///
/// Each list is in ascending order. A row with two sides may be in two lists. A row or column that
/// the form leaves out is in no list, except that a row which standardising merged is listed with
/// the row that it went into. In an invariant form, the constraints and binaries that stand for
/// special ordered sets and semi-continuous variables have nothing to list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Members {
    /// For each template, or each family of constraints.
    pub rows: Vec<Vec<usize>>,
    /// For each family of variables.
    pub columns: Vec<Vec<usize>>,
}

/// Lists of members, in the order of their keys.
pub(crate) struct Lists<K>(BTreeMap<K, Vec<usize>>);

impl<K: Ord> Lists<K> {
    pub(crate) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(crate) fn add(&mut self, key: K, members: impl IntoIterator<Item = usize>) {
        self.0.entry(key).or_default().extend(members);
    }

    /// Adds rows of a tally of `model`, in which the lower sides of conditional rows come last.
    pub(crate) fn add_tallied(&mut self, key: K, rows: &[usize], model: &Model) {
        let original = |&row: &usize| match row.checked_sub(model.num_rows()) {
            Some(conditional) => model.indicators()[conditional].row,
            None => row,
        };
        self.add(key, rows.iter().map(original));
    }

    pub(crate) fn finish(self) -> Vec<Vec<usize>> {
        let sorted = |mut members: Vec<usize>| {
            members.sort();
            members.dedup();
            members
        };
        self.0.into_values().map(sorted).collect()
    }
}
