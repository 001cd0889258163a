//! A model as a coloured graph, and the order that labelling the graph gives its rows and columns.

use crate::canonical::{Budget, Edge, Graph, Labeling, label};
use crate::colors::Colors;
use crate::hash::{mix, signed};
use crate::scaled::{Row, Scaled};

/// A model with its rows and columns in an order that, if canonical, does not depend on the file's.
pub(crate) struct Ordered<'a> {
    pub model: &'a Scaled<'a>,
    /// A hash of what colour refinement sees.
    pub refined: u64,
    pub labeling: Labeling,
    /// For each vertex after the columns, its row and whether that is negated.
    rows: Vec<(u32, bool)>,
}

impl<'a> Ordered<'a> {
    /// Orders `model`, given its `colors` and the `class` that they were made with.
    pub fn new(
        model: &'a Scaled,
        colors: &Colors,
        class: impl Fn(f64) -> u64 + Copy,
        budget: Budget,
    ) -> Self {
        let (graph, rows) = graph(model, colors, class);
        let (refined, labeling) = label(&graph, budget);
        Self {
            model,
            refined,
            labeling,
            rows,
        }
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[u32] {
        &self.labeling.order[..self.model.num_columns()]
    }

    /// The place of each column in that order.
    pub fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.model.num_columns()];
        for (&column, place) in self.columns().iter().zip(0..) {
            places[column as usize] = place;
        }
        places
    }

    /// The rows, in order and each with its chosen sign. One for which there is no choosing comes
    /// once with each sign.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'a>> {
        let columns = self.model.num_columns();
        let vertices = self.labeling.order[columns..].iter();
        vertices.map(move |&vertex| signed_row(self.model, self.rows[vertex as usize - columns]))
    }
}

#[inline]
fn signed_row<'a>(model: &'a Scaled, (row, negated): (u32, bool)) -> Row<'a> {
    let row = model.row(row as usize);
    if negated { row.negated() } else { row }
}

/// The graph with a vertex for each column and then each row, and an edge for each term.
///
/// A row takes the sign that gives it the greater hash. If both give the same, as `x − y = 0` does
/// for variables that are alike, it has a vertex for each.
fn graph(
    model: &Scaled,
    own: &Colors,
    class: impl Fn(f64) -> u64 + Copy,
) -> (Graph, Vec<(u32, bool)>) {
    // The top bit of a colour puts the columns before the rows.
    const ROW: u64 = 1 << 63;
    let columns = model.num_columns();
    let mut colors: Vec<u64> = own.columns.iter().map(|color| color & !ROW).collect();
    let mut degrees = vec![0; columns];
    let mut rows = Vec::with_capacity(model.rows().len());
    for ((row, &hashes), index) in model.rows().zip(&own.rows).zip(0..) {
        let greater = hashes[0].max(hashes[1]);
        for (hash, negated) in hashes.into_iter().zip([false, true]) {
            if hash == greater {
                rows.push((index, negated));
                colors.push(hash | ROW);
                row.columns
                    .iter()
                    .for_each(|&column| degrees[column as usize] += 1);
                row.role.switch().inspect(|&column| degrees[column] += 1);
            }
        }
    }
    let mut starts = Vec::with_capacity(colors.len() + 1);
    starts.push(0);
    for column in 0..columns {
        starts.push(starts[column] + degrees[column]);
    }
    let mut next = starts.clone();
    let mut edges = Vec::with_capacity(2 * starts[columns]);
    edges.resize(starts[columns], Edge::default());
    for (&row, vertex) in rows.iter().zip(columns as u32..) {
        let row = signed_row(model, row);
        let mut join = |column: usize, color: u64| {
            let color = mix(color, 0) as u32 | 1;
            edges[next[column]] = Edge { to: vertex, color };
            next[column] += 1;
            edges.push(Edge {
                to: column as u32,
                color,
            });
        };
        row.terms()
            .for_each(|(column, weight)| join(column, signed(class(weight), weight)));
        row.role.switch().inspect(|&column| join(column, ROW));
        starts.push(edges.len());
    }
    (
        Graph {
            colors,
            starts,
            edges,
        },
        rows,
    )
}
