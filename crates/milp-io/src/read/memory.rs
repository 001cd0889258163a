//! Sparing the reader page faults, which can be a third of the time for a file of a few MB.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

use milp_model::{Lanes, Parts};

use super::name_table::NameTable;

/// The rows, and the columns, that [`reserve`] makes room for.
const NAMES: usize = 64 << 10;

/// The entries of the matrix that [`reserve`] makes room for.
const ENTRIES: usize = 256 << 10;

/// The size of the block that [`keep_freed_pages`] frees. glibc ignores one of 32 MiB or more.
const BLOCK: usize = 16 << 20;

/// Makes room for a model of an ordinary size, for a file that is longer than one window. Memory
/// that is reserved and never written is not paged in, whereas an array that grows step by step is
/// copied to new pages each time. What is left over is freed when the model is complete.
pub(super) fn reserve(model: &mut Parts, lanes: &mut Lanes, tables: [&mut NameTable; 2]) {
    model.reserve(NAMES, NAMES);
    lanes.reserve(NAMES, ENTRIES);
    tables.into_iter().for_each(|table| table.reserve(NAMES));
}

/// Lets a process that reads many files reuse the pages of the models that it has dropped.
///
/// glibc gives free memory back to the system once there is twice as much as the largest block that
/// was ever freed (see `M_MMAP_THRESHOLD` in mallopt(3)). A model is many small arrays, so every
/// file would fault all of its pages in again. Freeing one large, untouched block prevents that.
/// It is done before the second file, since a single file is read faster without it.
pub(super) fn keep_freed_pages() {
    static FILES: AtomicUsize = AtomicUsize::new(0);
    if cfg!(all(target_os = "linux", target_env = "gnu"))
        && FILES.fetch_add(1, Ordering::Relaxed) == 1
    {
        let mut block = Vec::<u8>::new();
        // If there is no room for the block, reading is merely slower.
        block.try_reserve_exact(BLOCK).ok();
        black_box(block);
    }
}
