//! Limits on how many a selection may take from each class.

/// The class of each of some items or points, and the room that each class has left.
#[derive(Clone)]
pub(crate) struct Quotas {
    pub classes: Vec<usize>,
    pub room: Vec<usize>,
}

impl Quotas {
    pub fn has_room(&self, one: usize) -> bool {
        self.room[self.classes[one]] > 0
    }

    pub fn take(&mut self, one: usize) {
        let room = &mut self.room[self.classes[one]];
        *room = room.saturating_sub(1);
    }

    pub fn give_back(&mut self, one: usize) {
        self.room[self.classes[one]] += 1;
    }

    /// How many of `these` can be taken together.
    pub fn capacity(&self, these: impl Iterator<Item = usize>) -> usize {
        let mut left = self.clone();
        these
            .filter(|&one| {
                let fits = left.has_room(one);
                left.take(one);
                fits
            })
            .count()
    }
}
