//! Indexes whose entries have tags.

use std::fs;

use super::{KNAPSACK, PACKING, Scratch};

/// Each entry as `name=tag`.
#[track_caller]
pub fn tags(scratch: &Scratch, index: &str) -> Vec<String> {
    let line = |entry: serde_json::Value| {
        let [name, tag] = ["file", "tag"].map(|field| entry[field].as_str().unwrap_or_default());
        format!("{name}={tag}")
    };
    scratch
        .json(&format!("show {index}"))
        .into_iter()
        .map(line)
        .collect()
}

pub fn rename(scratch: &Scratch, from: &str, to: &str) {
    fs::rename(scratch.path(from), scratch.path(to)).unwrap();
}

/// With `old/a.lp`, its copy `old/b.lp`, and `old/c.lp` in `i.idx`, tagged A, B and C.
pub fn with_tags() -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in [("a", KNAPSACK), ("b", KNAPSACK), ("c", PACKING)] {
        scratch.write(format!("old/{name}.lp"), text);
    }
    scratch.write("labels.csv", "file,class\na.lp,A\nb.lp,B\nc.lp,C\n");
    scratch.ok("index old -o i.idx --labels labels.csv");
    scratch
}
