//! An ordered partition of a graph's vertices, and colour refinement on it.
//!
//! A cell is a range of `order`, and is named by where it starts. No name, and no word of the
//! trace, depends on how the vertices are numbered.

use std::collections::VecDeque;

use super::graph::Graph;
use super::trace::Trace;
use crate::hash::mix;

/// How many consecutive cells are looked at to choose the tie to branch on.
const TIE_CHOICES: usize = 8;

pub(super) struct Partition {
    pub order: Vec<u32>,
    /// Each vertex's place in `order`.
    pub places: Vec<u32>,
    /// Each vertex's cell.
    pub cells: Vec<u32>,
    /// Where each cell ends.
    ends: Vec<u32>,
    /// Every cell but the first, from the oldest to the newest.
    pub history: Vec<u32>,
    /// The edges and vertices visited so far.
    pub steps: u64,
    /// The cells that have yet to split their neighbours, and whether each is among them.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// For each vertex, the colours of its edges to the splitting cell, summed. Zero between
    /// splits.
    sums: Vec<u64>,
    /// How many vertices of each cell have a sum. They are kept at its end.
    touched: Vec<u32>,
    touched_cells: Vec<u32>,
}

impl Partition {
    /// A cell for each colour, in ascending order.
    pub fn by_color(graph: &Graph) -> Self {
        let n = graph.len();
        let mut sorted: Vec<(u64, u32)> = graph.colors.iter().copied().zip(0..).collect();
        sorted.sort_by_key(|pair| pair.0);
        let mut this = Self {
            order: sorted.iter().map(|pair| pair.1).collect(),
            places: vec![0; n],
            cells: vec![0; n],
            ends: vec![0; n],
            history: Vec::new(),
            steps: 0,
            queue: VecDeque::new(),
            queued: vec![false; n],
            sums: vec![0; n],
            touched: vec![0; n],
            touched_cells: Vec::new(),
        };
        let mut start = 0;
        for run in sorted.chunk_by(|a, b| a.0 == b.0) {
            this.make_cell(start, start + run.len() as u32);
            start += run.len() as u32;
        }
        this
    }

    #[inline]
    pub fn members(&self, cell: u32) -> &[u32] {
        &self.order[cell as usize..self.ends[cell as usize] as usize]
    }

    /// Whether `vertex` shares its cell.
    #[inline]
    pub fn is_tied(&self, vertex: u32) -> bool {
        self.size(self.cells[vertex as usize]) > 1
    }

    #[inline]
    fn size(&self, cell: u32) -> u32 {
        self.ends[cell as usize] - cell
    }

    /// Whether no vertex shares its cell.
    pub fn is_discrete(&self) -> bool {
        self.history.len() + 1 >= self.order.len()
    }

    /// The first cell of several vertices, given that there is none before the cell `from`.
    pub fn first_tie(&self, from: u32) -> Option<u32> {
        (from..self.order.len() as u32).find(|&cell| self.size(cell) > 1)
    }

    /// The smallest tie among `tie` and the next few cells of its colour. It has the fewest
    /// branches.
    pub fn smallest_tie_from(&self, graph: &Graph, tie: u32) -> u32 {
        let color = |cell: u32| Some(graph.colors[*self.order.get(cell as usize)? as usize]);
        let next =
            |&cell: &u32| Some(self.ends[cell as usize]).filter(|&next| color(next) == color(tie));
        let ties = std::iter::successors(Some(tie), next)
            .take(TIE_CHOICES)
            .filter(|&cell| self.size(cell) > 1);
        ties.min_by_key(|&cell| self.size(cell)).unwrap_or(tie)
    }

    /// Splits cells until the partition is equitable: any two vertices of a cell have the same edge
    /// colours to each cell.
    pub fn make_equitable(&mut self, graph: &Graph) {
        let mut cell = 0;
        while (cell as usize) < self.order.len() {
            self.enqueue(cell);
            cell = self.ends[cell as usize];
        }
        self.refine(graph, &mut Trace::default());
    }

    /// Gives a tied vertex a cell of its own, and makes the partition equitable again. It stops,
    /// and returns false, as soon as the trace falls behind.
    pub fn individualize(&mut self, graph: &Graph, vertex: u32, trace: &mut Trace) -> bool {
        let cell = self.cells[vertex as usize];
        let last = self.ends[cell as usize] - 1;
        self.put(vertex, last);
        self.ends[cell as usize] = last;
        self.make_cell(last, last + 1);
        self.enqueue(last);
        self.refine(graph, trace)
    }

    /// Merges cells back until `history` has this length.
    pub fn undo(&mut self, length: usize) {
        for cell in self.history.drain(length..).rev() {
            let (start, end) = (cell as usize, self.ends[cell as usize]);
            let parent = self.cells[self.order[start - 1] as usize];
            for &vertex in &self.order[start..end as usize] {
                self.cells[vertex as usize] = parent;
            }
            self.ends[parent as usize] = end;
        }
    }

    fn refine(&mut self, graph: &Graph, trace: &mut Trace) -> bool {
        let mut ahead = true;
        while let Some(splitter) = self.queue.pop_front() {
            self.queued[splitter as usize] = false;
            if !ahead || self.is_discrete() {
                continue;
            }
            self.touch_neighbors(graph, splitter);
            let mut cells = std::mem::take(&mut self.touched_cells);
            if !cells.is_empty() {
                cells.sort_unstable();
                let split = |word, cell| mix(word, self.split(cell));
                ahead = trace.push(cells.drain(..).fold(splitter.into(), split));
            }
            self.touched_cells = cells;
        }
        ahead && trace.push(self.history.len() as u64)
    }

    fn touch_neighbors(&mut self, graph: &Graph, splitter: u32) {
        for place in splitter..self.ends[splitter as usize] {
            let edges = graph.edges_of(self.order[place as usize]);
            self.steps += 1 + edges.len() as u64;
            for edge in edges {
                let vertex = edge.to as usize;
                if self.sums[vertex] == 0 {
                    let cell = self.cells[vertex];
                    if self.size(cell) == 1 {
                        continue;
                    }
                    let touched = self.touched[cell as usize];
                    if touched == 0 {
                        self.touched_cells.push(cell);
                    }
                    self.touched[cell as usize] = touched + 1;
                    self.put(edge.to, self.ends[cell as usize] - 1 - touched);
                }
                self.sums[vertex] += u64::from(edge.color);
            }
        }
    }

    /// Splits a cell by its vertices' sums, and returns a hash of the parts. The time depends only
    /// on the number of vertices that have a sum.
    fn split(&mut self, cell: u32) -> u64 {
        let end = self.ends[cell as usize];
        let first = end - std::mem::take(&mut self.touched[cell as usize]);
        let sums = &self.sums;
        self.order[first as usize..end as usize].sort_by_key(|&vertex| sums[vertex as usize]);
        self.ends[cell as usize] = first;
        let (mut word, mut start) = (u64::from(cell), first);
        let mut largest = (first - cell, cell);
        while start < end {
            let sum = self.sums[self.order[start as usize] as usize];
            let mut next = start;
            while next < end && self.sums[self.order[next as usize] as usize] == sum {
                self.sums[self.order[next as usize] as usize] = 0;
                next += 1;
            }
            self.name_cell(start, next);
            if start != cell {
                self.history.push(start);
            }
            word = mix(word ^ sum, start.into());
            if next - start > largest.0 {
                largest = (next - start, start);
            }
            start = next;
        }
        // Hopcroft's rule: the edges to one part follow from those to the other parts and to the
        // whole cell. So the largest part is not queued, unless the whole cell was still in the
        // queue.
        let skipped = if self.queued[cell as usize] {
            cell
        } else {
            largest.1
        };
        let mut part = cell;
        while part < end {
            if part != skipped {
                self.enqueue(part);
            }
            part = self.ends[part as usize];
        }
        word
    }

    fn make_cell(&mut self, start: u32, end: u32) {
        self.name_cell(start, end);
        if start > 0 {
            self.history.push(start);
        }
    }

    #[inline]
    fn name_cell(&mut self, start: u32, end: u32) {
        self.ends[start as usize] = end;
        for place in start..end {
            let vertex = self.order[place as usize] as usize;
            self.cells[vertex] = start;
            self.places[vertex] = place;
        }
    }

    /// Single vertices go first: they are cheap, and split the most.
    #[inline]
    fn enqueue(&mut self, cell: u32) {
        self.queued[cell as usize] = true;
        if self.size(cell) == 1 {
            self.queue.push_front(cell);
        } else {
            self.queue.push_back(cell);
        }
    }

    /// Swaps `vertex` with whichever is at `place`.
    #[inline]
    fn put(&mut self, vertex: u32, place: u32) {
        let (from, other) = (self.places[vertex as usize], self.order[place as usize]);
        self.order[from as usize] = other;
        self.places[other as usize] = from;
        self.order[place as usize] = vertex;
        self.places[vertex as usize] = place;
    }
}
