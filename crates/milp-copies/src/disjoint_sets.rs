//! Disjoint sets, each named by its least member.

pub(crate) struct DisjointSets {
    parents: Vec<u32>,
    /// The members that have stopped being a root, which `separate` resets.
    joined: Vec<u32>,
}

impl DisjointSets {
    pub fn new(len: usize) -> Self {
        Self {
            parents: (0..len as u32).collect(),
            joined: Vec::new(),
        }
    }

    /// The least member of the set of `member`.
    pub fn least(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.least(a), self.least(b));
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            self.joined.push(a.max(b));
        }
    }

    /// Undoes every join.
    pub fn separate(&mut self) {
        for member in self.joined.drain(..) {
            self.parents[member as usize] = member;
        }
    }
}
