//! How long a search may go on.

use milp_progress::Progress;

/// The steps that may be spent after a first order has been found. A step is a visit to one vertex
/// or one edge, so a budget ends at the same point on every machine.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// A graph with more edges than this is not searched.
    pub edges: usize,
    steps: u64,
    /// The steps added once two branches have been seen to differ. Until then every tie has been a
    /// symmetry, and the first order is most likely the canonical one already.
    reserve: u64,
    progress: &'a dyn Progress,
}

impl<'a> Budget<'a> {
    /// The budget of every signature.
    pub const SMALL: Self = Self {
        edges: 1 << 15,
        steps: 1 << 16,
        reserve: 1 << 21,
        progress: &(),
    };

    /// The budgets to try in turn on an instance that may be a copy, and whose model is at hand.
    pub fn at_hand(progress: &'a dyn Progress) -> [Self; 2] {
        let first = Self {
            edges: usize::MAX,
            progress,
            ..Self::SMALL
        };
        [
            first,
            Self {
                steps: 1 << 27,
                reserve: 1 << 30,
                ..first
            },
        ]
    }

    pub(super) fn release_reserve(&mut self) {
        self.steps += std::mem::take(&mut self.reserve);
    }

    /// Takes off `steps`, and says whether the search may go on.
    pub(super) fn spend(&mut self, steps: u64) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0 && !self.progress.is_cancelled()
    }
}
