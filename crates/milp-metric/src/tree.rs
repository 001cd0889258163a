//! A tree over summaries, which lists them in the order of their bounds from a query.
//!
//! It is Brin's GNAT ("Near neighbor search in large metric spaces", 1995). A node has eight
//! pivots, one for each vector lane, and gives every summary to the child of its nearest pivot. It
//! keeps the range of the bounds from each pivot to each child, so by the triangle inequality the
//! query's eight bounds limit those in every child. That is the triangle inequality of the bound,
//! and not of the distance, so the tree serves greedy distances too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rayon::prelude::*;

use crate::bound::{Bound, Summaries};
use crate::kernel::LANES;
use crate::part::Part;
use crate::{Cancelled, Metric, Progress};

/// A node of up to this many summaries is a leaf.
const LEAF: usize = 48;

/// A node this deep is a leaf whatever its size, which limits the work when the pivots cannot
/// separate the summaries.
const MAX_DEPTH: usize = 40;

/// Pivots are chosen among this many summaries.
const TRIED: usize = 32;

/// A thread bounds at least this many summaries at a time while the tree is built.
const BATCH: usize = 1024;

/// The nodes and keys that a search has room for at first.
const QUEUE_CAPACITY: usize = 128;

/// A gap is the difference of two bounds, each lowered by up to the slack, and is compared with a
/// third. Taking off this many slacks keeps it below the bound of every summary in the child.
const SLACKS_IN_A_GAP: f64 = 3.0;

/// Marks a lane of a leaf that holds no summary.
const UNUSED: usize = usize::MAX;

type Lanes = [f64; LANES];

pub(crate) struct Tree {
    bound: Bound,
    /// The root is first.
    nodes: Vec<Node>,
    /// The pivots of the inner nodes and the summaries of the leaves, in whole blocks.
    blocks: Summaries,
    /// The key in each lane of `blocks`.
    keys: Vec<usize>,
}

enum Node {
    Leaf {
        blocks: Range<usize>,
    },
    Inner {
        block: usize,
        first_child: usize,
        ranges: Box<Ranges>,
    },
}

/// For each pivot, its least and its greatest bound to the summaries of each child.
struct Ranges {
    least: [Lanes; LANES],
    greatest: [Lanes; LANES],
}

impl Tree {
    /// A tree over `keys`, whose summaries `summary` gives.
    pub(crate) fn new(
        metric: &Metric,
        parts: &[Part],
        keys: Vec<usize>,
        summary: impl Fn(usize) -> Vec<f32> + Sync,
        progress: &dyn Progress,
    ) -> Result<Self, Cancelled> {
        let mut tree = Self {
            bound: Bound::new(metric, parts),
            nodes: Vec::new(),
            // Half as many again, for the pivots and the leaves' unused lanes.
            blocks: Summaries::new(parts, keys.len() * 3 / 2),
            keys: Vec::new(),
        };
        // Nodes are numbered in the order in which they join the queue.
        let mut queue = std::collections::VecDeque::from([(keys, 0)]);
        while let Some((keys, depth)) = queue.pop_front() {
            progress.check()?;
            if keys.len() <= LEAF || depth == MAX_DEPTH {
                let blocks = tree.push_blocks(&keys, &summary);
                tree.nodes.push(Node::Leaf { blocks });
                continue;
            }
            let pivots = tree.pivots(parts, &keys, &summary);
            let block = tree.push_blocks(&pivots, &summary).start;
            let (children, ranges) = tree.split(block, &keys, &summary);
            tree.nodes.push(Node::Inner {
                block,
                first_child: tree.nodes.len() + 1 + queue.len(),
                ranges,
            });
            queue.extend(children.map(|keys| (keys, depth + 1)));
        }
        Ok(tree)
    }

    fn push_blocks(&mut self, keys: &[usize], summary: impl Fn(usize) -> Vec<f32>) -> Range<usize> {
        let first = self.keys.len() / LANES;
        keys.iter().for_each(|&key| self.blocks.push(summary(key)));
        self.keys.extend(keys);
        while !self.keys.len().is_multiple_of(LANES) {
            self.blocks.push([]);
            self.keys.push(UNUSED);
        }
        first..self.keys.len() / LANES
    }

    /// Eight of `keys` that lie far apart: farthest-first among a few that are evenly spaced.
    fn pivots(
        &self,
        parts: &[Part],
        keys: &[usize],
        summary: impl Fn(usize) -> Vec<f32>,
    ) -> [usize; LANES] {
        let tried: [usize; TRIED] = std::array::from_fn(|place| keys[place * keys.len() / TRIED]);
        let mut summaries = Summaries::new(parts, TRIED);
        tried.iter().for_each(|&key| summaries.push(summary(key)));
        let (mut gaps, mut bounds) = ([f64::INFINITY; TRIED], [[0.0; LANES]; TRIED / LANES]);
        std::array::from_fn(|_| {
            let farthest = (0..TRIED).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
            let pivot = tried[farthest.unwrap_or(0)];
            self.bound
                .write(&summary(pivot), &summaries, 0, &mut bounds);
            for (gap, &bound) in gaps.iter_mut().zip(bounds.as_flattened()) {
                *gap = gap.min(bound);
            }
            pivot
        })
    }

    /// Gives each key to its nearest pivot in `block`. A tie goes to the pivot with the fewest
    /// keys.
    fn split(
        &self,
        block: usize,
        keys: &[usize],
        summary: impl Fn(usize) -> Vec<f32> + Sync,
    ) -> ([Vec<usize>; LANES], Box<Ranges>) {
        let bounds: Vec<Lanes> = (keys.par_iter().with_min_len(BATCH))
            .map(|&key| self.bounds(&summary(key), block))
            .collect();
        let mut children = [const { Vec::new() }; LANES];
        let mut ranges = Box::new(Ranges {
            least: [[f64::INFINITY; LANES]; LANES],
            greatest: [[0.0; LANES]; LANES],
        });
        for (&key, bounds) in keys.iter().zip(bounds) {
            let rank = |&lane: &usize| (bounds[lane].to_bits(), children[lane].len());
            let child = (0..LANES).min_by_key(rank).unwrap_or(0);
            children[child].push(key);
            for (pivot, bound) in bounds.into_iter().enumerate() {
                ranges.least[pivot][child] = ranges.least[pivot][child].min(bound);
                ranges.greatest[pivot][child] = ranges.greatest[pivot][child].max(bound);
            }
        }
        (children, ranges)
    }

    fn bounds(&self, query: &[f32], block: usize) -> Lanes {
        let mut bounds = [[0.0; LANES]];
        self.bound.write(query, &self.blocks, block, &mut bounds);
        bounds[0]
    }

    /// Starts a search from the summary `query`.
    pub(crate) fn walk(&self, query: Vec<f32>) -> Walk<'_> {
        let mut queue = BinaryHeap::with_capacity(QUEUE_CAPACITY);
        queue.push(Reverse((0, 0)));
        Walk {
            tree: self,
            query,
            queue,
        }
    }
}

/// A best-first search.
pub(crate) struct Walk<'a> {
    tree: &'a Tree,
    query: Vec<f32>,
    /// Each item is a bound, as bits that sort in the same order, and the number of a node. The
    /// number `nodes.len() + i` stands for `keys[i]`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Walk<'_> {
    /// The key with the next smallest bound, and that bound, if it is within `limit`. The limit
    /// must never rise.
    pub(crate) fn next(&mut self, limit: f64) -> Option<(usize, f64)> {
        let tree = self.tree;
        loop {
            let Reverse((bits, place)) = self.queue.pop()?;
            let bound = f64::from_bits(bits);
            if bound > limit {
                return None;
            }
            match tree.nodes.get(place) {
                None => return Some((tree.keys[place - tree.nodes.len()], bound)),
                Some(Node::Leaf { blocks }) => {
                    for block in blocks.clone() {
                        let lanes = (block * LANES..).zip(tree.bounds(&self.query, block));
                        for (lane, bound) in lanes {
                            if bound <= limit && tree.keys[lane] != UNUSED {
                                self.queue
                                    .push(Reverse((bound.to_bits(), tree.nodes.len() + lane)));
                            }
                        }
                    }
                }
                Some(Node::Inner {
                    block,
                    first_child,
                    ranges,
                }) => {
                    let gaps = ranges.gaps(tree.bounds(&self.query, *block));
                    for (child, gap) in (*first_child..).zip(gaps) {
                        let bound = bound.max(gap - SLACKS_IN_A_GAP * tree.bound.slack);
                        if bound <= limit {
                            self.queue.push(Reverse((bound.to_bits(), child)));
                        }
                    }
                }
            }
        }
    }
}

impl Ranges {
    /// For each child, the farthest that one of the query's `bounds` lies outside its range.
    fn gaps(&self, bounds: Lanes) -> Lanes {
        let max = |a: f64, b: f64| if a > b { a } else { b };
        let mut gaps = [0.0; LANES];
        for ((least, greatest), bound) in self.least.iter().zip(&self.greatest).zip(bounds) {
            for child in 0..LANES {
                gaps[child] = max(
                    gaps[child],
                    max(least[child] - bound, bound - greatest[child]),
                );
            }
        }
        gaps
    }
}
