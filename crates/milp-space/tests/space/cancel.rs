//! Long calls stop when their listener asks, wherever they are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use milp_space::{Cancelled, Error, Progress, Space};

/// Cancels once it has been asked so many times.
struct After(usize, AtomicUsize);

impl Progress for After {
    fn start(&self, _: u64) {}

    fn advance(&self, _: u64) {}

    fn is_cancelled(&self) -> bool {
        self.1.fetch_add(1, Relaxed) >= self.0
    }
}

#[test]
fn a_cancelled_call_gives_an_error_and_no_part_of_a_result() {
    let at: Vec<f64> = (0..40).map(|i| f64::from(i * i % 83)).collect();
    let pairs = (0..40).flat_map(|i| (i + 1..40).map(move |j| (i, j)));
    let space = Space::new(40, pairs.map(|(i, j)| (at[i] - at[j]).abs()).collect()).unwrap();
    let after = |checks| After(checks, AtomicUsize::new(0));
    for checks in [0, 1] {
        let clustered = space.cluster_with_progress(3, 0, &after(checks));
        assert!(matches!(clustered, Err(Error::Cancelled(_))));
        let chosen = space.cluster_by_silhouette_with_progress(9, 0, &after(checks));
        assert!(matches!(chosen, Err(Error::Cancelled(_))));
    }
    for checks in [0, 5, 13] {
        assert_eq!(space.map_with_progress(&after(checks)), Err(Cancelled));
    }
    for checks in [0, 20, 100] {
        let selected = space.select_with_progress(5, None, 0, &after(checks));
        assert!(matches!(selected, Err(Error::Cancelled(_))));
    }
}
