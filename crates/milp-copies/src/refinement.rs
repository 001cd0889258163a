//! The first rounds of colour refinement, as passes over the matrix.
//!
//! They leave most columns of most models with a colour of their own. A graph is then built only of
//! the columns that are still tied.

use crate::canonical::{Edge, Graph};
use crate::colors::Colors;
use crate::hash::mix;
use crate::kinds::Kinds;
use crate::scaled::Scaled;

/// The most passes over the matrix. Later ones would change little, and are left to the refinement
/// on the graph, which visits only what changes.
const MOST_ROUNDS: usize = 3;

/// The top bit of a vertex's colour, which puts the rows after the columns.
const ROW: u64 = 1 << 63;

/// The bits of a weight's hash, which leave room for a sign in an `i32`.
const WEIGHT_BITS: u32 = 31;

pub(crate) struct Refinement<'a> {
    model: &'a Scaled<'a>,
    /// For each term of each row in turn, an odd hash of its weight's class, with its weight's
    /// sign.
    weights: Vec<i32>,
    pub colors: Colors,
    /// The columns that shared a colour before the last round, ascending. The graph can omit the
    /// other columns, because that round has already mixed their colours into their neighbours'
    /// colours.
    pub tied: Vec<u32>,
}

impl<'a> Refinement<'a> {
    /// Refines `colors`, which were made with `class`.
    pub fn new(model: &'a Scaled, colors: Colors, class: impl Fn(f64) -> u64) -> Self {
        let mut weights = Vec::with_capacity(model.num_terms());
        for row in model.rows() {
            weights.extend(row.terms().map(|(_, weight)| {
                let hash = (mix(class(weight), 0) >> (u64::BITS - WEIGHT_BITS)) as i32 | 1;
                if weight < 0.0 { -hash } else { hash }
            }));
        }
        let mut this = Self {
            model,
            weights,
            colors,
            tied: (0..model.num_columns() as u32).collect(),
        };
        let mut count = 0;
        for _ in 0..MOST_ROUNDS {
            let kinds = Kinds::new(this.tied.iter().map(|&j| this.colors.columns[j as usize]));
            let now = model.num_columns() - this.tied.len() + kinds.all.len();
            let mut counts = kinds
                .of_items
                .iter()
                .map(|&kind| kinds.all[kind as usize].count);
            this.tied.retain(|_| counts.next() > Some(1));
            this.round();
            if this.tied.is_empty() || std::mem::replace(&mut count, now) == now {
                break;
            }
        }
        this
    }

    /// Mixes into each row's colour those of its columns, and then into each column's colour those
    /// of its rows. A column uses the row's hash for the sign that makes its own weight positive,
    /// so negating a row changes nothing.
    fn round(&mut self) {
        let Colors { columns, rows } = &mut self.colors;
        let mut sums = vec![0u64; columns.len()];
        let mut weights = &self.weights[..];
        for (row, hashes) in self.model.rows().zip(rows) {
            let own;
            (own, weights) = weights.split_at(row.columns.len());
            let terms = || row.columns.iter().map(|&j| j as usize).zip(own);
            let add = |sum: u64, (j, &weight): (usize, &i32)| {
                sum.wrapping_add(columns[j].wrapping_mul(weight as u64))
            };
            let sum = terms().fold(0, add);
            let switch = row.role.switch().map_or(0, |j| columns[j]);
            *hashes = [
                mix(hashes[0] ^ switch, sum),
                mix(hashes[1] ^ switch, sum.wrapping_neg()),
            ];
            for (j, &weight) in terms() {
                let seen =
                    hashes[usize::from(weight < 0)].wrapping_mul(weight.unsigned_abs().into());
                sums[j] = sums[j].wrapping_add(seen);
            }
            if let Some(j) = row.role.switch() {
                sums[j] = sums[j].wrapping_add(hashes[0].wrapping_add(hashes[1]));
            }
        }
        columns
            .iter_mut()
            .zip(sums)
            .for_each(|(color, sum)| *color = mix(*color, sum));
    }

    /// The graph with a vertex for each tied column and then for each row that has two or more of
    /// them, and an edge for each term. There is none if it would have more than `most_edges`.
    ///
    /// A row takes the sign that gives it the greater colour. If both give the same, as `x − y = 0`
    /// does for variables that are alike, it has a vertex for each.
    pub fn graph(&self, most_edges: usize) -> Option<Graph> {
        const UNTIED: u32 = u32::MAX;
        /// The colour of the edge to an indicator variable. It is even, so no weight has it.
        const SWITCH: i32 = 2;
        let mut vertices = vec![UNTIED; self.model.num_columns()];
        self.tied
            .iter()
            .zip(0..)
            .for_each(|(&j, vertex)| vertices[j as usize] = vertex);
        let mut colors = Vec::from_iter(
            self.tied
                .iter()
                .map(|&j| self.colors.columns[j as usize] & !ROW),
        );
        let (mut starts, mut edges) = (vec![0], Vec::new());
        let mut weights = &self.weights[..];
        for (row, &hashes) in self.model.rows().zip(&self.colors.rows) {
            let own;
            (own, weights) = weights.split_at(row.columns.len());
            let greater = hashes[0].max(hashes[1]);
            for (_, sign) in hashes.into_iter().zip([1, -1]).filter(|it| it.0 == greater) {
                let start = edges.len();
                let mut join = |column: usize, color: i32| {
                    if vertices[column] != UNTIED {
                        edges.push(Edge {
                            to: vertices[column],
                            color: color as u32,
                        });
                    }
                };
                row.columns
                    .iter()
                    .zip(own)
                    .for_each(|(&j, weight)| join(j as usize, sign * weight));
                row.role.switch().inspect(|&j| join(j, SWITCH));
                if edges.len() < start + 2 {
                    edges.truncate(start);
                } else if edges.len() <= most_edges {
                    colors.push(greater | ROW);
                    starts.push(edges.len());
                } else {
                    return None;
                }
            }
        }
        Some(Graph::bipartite(colors, &starts, &edges))
    }
}
