//! Decides which instances of a bucket are copies, loading their models where needed and possible.

use milp_model::Model;
use milp_progress::Progress;
use milp_standard::standardize;
use rayon::prelude::*;

use crate::canonical::Budget;
use crate::colors::Colors;
use crate::compare::{Verdict, compare};
use crate::key::{CHECKSUMS, Key};
use crate::number::coarse_class;
use crate::rounding::Rounding;
use crate::scaled::Scaled;
use crate::signature::Hashes;

/// An instance is compared with at most this many others that turn out not to be its copies.
const MOST_COMPARISONS: usize = 8;

/// Instances that are known to be copies of each other, and the signature of one.
#[derive(Clone)]
pub(crate) struct Class<'a> {
    pub members: Vec<usize>,
    pub key: &'a Key,
    pub form: Hashes,
}

/// The result for one bucket. A class is identified by its first member.
#[derive(Default)]
pub(crate) struct Outcome {
    pub copies: Vec<(usize, usize)>,
    /// Each class of the first list may be a copy of each of the second.
    pub undecided: Vec<(Vec<usize>, Vec<usize>)>,
}

impl Outcome {
    fn absorb(&mut self, other: Self) {
        self.copies.extend(other.copies);
        self.undecided.extend(other.undecided);
    }
}

pub(crate) struct Confirmer<'a> {
    pub load: &'a (dyn Fn(usize) -> Option<Model> + Sync),
    pub progress: &'a dyn Progress,
}

impl Confirmer<'_> {
    pub fn settle(&self, bucket: Vec<Class>) -> Outcome {
        let mut outcome = Outcome::default();
        let alike = |a: &Class, b: &Class| a.form.refined == b.form.refined;
        let parts = grouped(bucket, |class| class.form.refined);
        let settled = parts.into_par_iter().map(|part| self.settle_alike(part));
        let mut borderline = Vec::new();
        for (classes, part) in settled.collect::<Vec<_>>() {
            borderline.extend(classes.into_iter().filter(|class| class.key.borderline));
            outcome.absorb(part);
        }
        // Copies can have different refinement hashes only if both have a number on the boundary of
        // a coarse class, so only such classes are compared across hashes.
        self.merge_equal(borderline, |a, b| !alike(a, b), &mut outcome);
        outcome
    }

    /// Settles classes that colour refinement cannot tell apart, and returns the classes that are
    /// left after merging copies.
    fn settle_alike<'a>(&self, mut classes: Vec<Class<'a>>) -> (Vec<Class<'a>>, Outcome) {
        let mut outcome = Outcome::default();
        let mut shapes = grouped(classes, |class| class.form.shape);
        for budget in Budget::at_hand(self.progress) {
            if shapes.len() > 1 {
                shapes
                    .par_iter_mut()
                    .for_each(|shape| self.search_longer(shape, budget));
                shapes = grouped(shapes.concat(), |class| class.form.shape);
            }
        }
        let is_open = |shape: &&Vec<Class>| !shape.iter().any(|class| class.form.canonical);
        if shapes.len() > 1 {
            let names =
                |shape: &Vec<Class>| Vec::from_iter(shape.iter().map(|class| class.members[0]));
            let open = shapes.iter().filter(is_open).flat_map(names).collect();
            outcome
                .undecided
                .push((open, shapes.iter().flat_map(names).collect()));
        }
        let merge = |shape| {
            let mut outcome = Outcome::default();
            (self.merge_equal(shape, |_, _| true, &mut outcome), outcome)
        };
        classes = Vec::new();
        for (merged, part) in shapes.into_par_iter().map(merge).collect::<Vec<_>>() {
            classes.extend(merged);
            outcome.absorb(part);
        }
        (classes, outcome)
    }

    /// Searches for the canonical order again with `budget`, unless the shape that `classes` share
    /// is canonical already.
    fn search_longer(&self, classes: &mut [Class], budget: Budget) {
        if classes.iter().any(|class| class.form.canonical) {
            return;
        }
        let search = |(model, _): (&Scaled, &Rounding)| {
            Hashes::of(model, Colors::new(model, coarse_class), budget)
        };
        if let Some(form) = classes
            .iter()
            .find_map(|class| self.with_model(class, search))
        {
            for class in classes {
                (class.form.shape, class.form.canonical) = (form.shape, form.canonical);
            }
        }
    }

    /// Compares the numbers of classes that have near keys and are `eligible`, and returns the
    /// classes that are left after merging copies. Each class in turn absorbs its copies among
    /// those after it.
    fn merge_equal<'a>(
        &self,
        mut classes: Vec<Class<'a>>,
        eligible: impl Fn(&Class, &Class) -> bool,
        outcome: &mut Outcome,
    ) -> Vec<Class<'a>> {
        let position = |class: &Class| class.key.checksums[CHECKSUMS - 1];
        classes.sort_by_key(|class| (position(class), class.members[0]));
        let mut failures = vec![0; classes.len()];
        for first in 0..classes.len() {
            let pivot = &classes[first];
            if pivot.members.is_empty() || failures[first] >= MOST_COMPARISONS {
                continue;
            }
            let near: Vec<usize> = (first + 1..classes.len())
                .take_while(|&i| position(&classes[i]) - position(pivot) <= pivot.key.radius)
                .filter(|&i| !classes[i].members.is_empty() && failures[i] < MOST_COMPARISONS)
                .filter(|&i| pivot.key.is_near(classes[i].key) && eligible(pivot, &classes[i]))
                .collect();
            let verdicts = self.compare_all(pivot, near.iter().map(|&i| &classes[i]).collect());
            let (name, mut unknown) = (pivot.members[0], Vec::new());
            for (i, verdict) in near.into_iter().zip(verdicts) {
                failures[i] += 1;
                match verdict {
                    Verdict::Different => {}
                    Verdict::Unknown => unknown.push(classes[i].members[0]),
                    Verdict::Copy => {
                        let members = std::mem::take(&mut classes[i].members);
                        outcome.copies.push((name, members[0]));
                        classes[first].members.extend(members);
                    }
                }
            }
            outcome.undecided.push((unknown, vec![name]));
        }
        classes.retain(|class| !class.members.is_empty());
        classes
    }

    fn compare_all(&self, pivot: &Class, others: Vec<&Class>) -> Vec<Verdict> {
        if others.is_empty() {
            return Vec::new();
        }
        let verdicts = self.with_model(pivot, |a| {
            let verdict =
                |other: &&Class| self.with_model(other, |b| compare([a, b], self.progress));
            others
                .par_iter()
                .map(|other| verdict(other).unwrap_or(Verdict::Unknown))
                .collect()
        });
        verdicts.unwrap_or_else(|| vec![Verdict::Unknown; others.len()])
    }

    /// Does `work` on the model of the first member of `class` that is at hand.
    fn with_model<T>(
        &self,
        class: &Class,
        work: impl FnOnce((&Scaled, &Rounding)) -> T,
    ) -> Option<T> {
        self.progress.check().ok()?;
        let model = class
            .members
            .iter()
            .find_map(|&member| (self.load)(member))?;
        let standardized = standardize(&model);
        let scaled = Scaled::new(&model, standardized.model());
        Some(work((&scaled, &Rounding::of(&model, &standardized))))
    }
}

/// `items` in groups of equal keys, each in its old order.
pub(crate) fn grouped<T, K: Ord>(mut items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    items.sort_by_cached_key(&key);
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.last_mut() {
            Some(group) if key(&group[0]) == key(&item) => group.push(item),
            _ => groups.push(vec![item]),
        }
    }
    groups
}
