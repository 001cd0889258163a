//! Instances grouped by fingerprint, so that equivalent forms are compared only once.

use foldhash::HashMap;
use milp_normal::Fingerprint;

/// Groups are numbered in the order of their first members.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    /// The group of each instance.
    pub(crate) of: Vec<usize>,
    /// The first instance of each group.
    pub(crate) first: Vec<usize>,
    /// For each instance, the next one in its group, or 0 for the last.
    next: Vec<usize>,
}

impl Groups {
    pub(crate) fn builder(capacity: usize) -> GroupsBuilder {
        let [of, first, next] = std::array::from_fn(|_| Vec::with_capacity(capacity));
        let last = HashMap::with_capacity_and_hasher(capacity, Default::default());
        GroupsBuilder {
            groups: Self { of, first, next },
            last,
        }
    }

    pub(crate) fn members(&self, group: usize) -> impl Iterator<Item = usize> {
        let next = |&instance: &usize| Some(self.next[instance]).filter(|&next| next != 0);
        std::iter::successors(Some(self.first[group]), next)
    }
}

pub(crate) struct GroupsBuilder {
    groups: Groups,
    /// The latest instance with each fingerprint.
    last: HashMap<[u8; 16], usize>,
}

impl GroupsBuilder {
    /// Adds the next instance, and says whether it starts a group.
    pub(crate) fn push(&mut self, fingerprint: Fingerprint) -> bool {
        let Groups { of, first, next } = &mut self.groups;
        let instance = of.len();
        next.push(0);
        let previous = self.last.insert(fingerprint.0.to_le_bytes(), instance);
        if let Some(previous) = previous {
            next[previous] = instance;
            of.push(of[previous]);
        } else {
            of.push(first.len());
            first.push(instance);
        }
        previous.is_none()
    }

    pub(crate) fn finish(self) -> Groups {
        self.groups
    }
}
