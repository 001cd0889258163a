//! Ground costs between atoms, eight pairs at a time.
//!
//! Two atoms' counts are scaled to the same total, the product of their own, so that everything
//! moved is a whole number. The one division comes last. Under weights that are small whole
//! numbers, costs that are equal as fractions are therefore equal as floats, and ties stay ties.
//! No step depends on the vector width, and none is fused, so all processors give the same bits.

mod closed_form;
mod greedy;

use emd::Method;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

pub(crate) use closed_form::ClosedForm;

use crate::atom::{Atom, CELLS, GRADES, GroundCost, LABELS};

pub(crate) const LANES: usize = 8;

/// The nine cells of a grid, row by row, for eight pairs.
pub(crate) type Grid<S> = [f64x8<S>; CELLS];

/// Eight atoms side by side. The costs computed for unused lanes must be ignored.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Block {
    counts: [[f64; LANES]; CELLS],
    total: [f64; LANES],
    labels: [[f64; LANES]; LABELS],
    grades: [[f64; LANES]; GRADES],
}

impl Block {
    pub(crate) const UNUSED: Self = Self {
        counts: [[0.0; LANES]; CELLS],
        total: [1.0; LANES],
        labels: [[0.0; LANES]; LABELS],
        grades: [[0.0; LANES]; GRADES],
    };

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, atom: &Atom) {
        for (cell, count) in self.counts.iter_mut().zip(atom.counts) {
            cell[lane] = count;
        }
        self.total[lane] = atom.total;
        for (grade, value) in self.grades.iter_mut().zip(atom.grades) {
            grade[lane] = value;
        }
        for (label, value) in self.labels.iter_mut().zip(atom.labels) {
            label[lane] = f64::from(value);
        }
    }
}

/// The cost between two atoms, neither of them empty.
pub(crate) fn cost(method: Method, ground: &GroundCost, a: &Atom, b: &Atom) -> f64 {
    let mut block = Block::UNUSED;
    block.set(0, b);
    let mut costs = [0.0; 1 + LANES];
    fill(
        method,
        ground,
        std::slice::from_ref(a),
        &[0],
        &[block],
        1,
        &mut costs,
    );
    costs[0]
}

/// Writes a row of `width` costs for each of the `chosen` atoms, to the first `width` atoms in
/// `targets`. `costs` must have `LANES` spare elements after its last row.
pub(crate) fn fill(
    method: Method,
    ground: &GroundCost,
    atoms: &[Atom],
    chosen: &[usize],
    targets: &[Block],
    width: usize,
    costs: &mut [f64],
) {
    let rows = Rows {
        ground,
        atoms,
        chosen,
        targets: &targets[..width.div_ceil(LANES)],
        width,
    };
    match method {
        Method::Exact => {
            dispatch!(Level::new(), simd => rows.fill(simd, &ClosedForm::new(ground), costs))
        }
        Method::Greedy => {
            dispatch!(Level::new(), simd => rows.fill(simd, &greedy::Greedy::new(ground), costs))
        }
    }
}

/// A way to move one grid onto another with the same total.
trait GridTransport {
    /// Every lane of `from` is a multiple of `source`'s counts.
    fn cost<S: Simd>(&self, simd: S, source: &Atom, from: Grid<S>, to: Grid<S>) -> f64x8<S>;
}

struct Rows<'a> {
    ground: &'a GroundCost,
    atoms: &'a [Atom],
    chosen: &'a [usize],
    targets: &'a [Block],
    width: usize,
}

impl Rows<'_> {
    // Everything below a dispatch is inlined into it, to be compiled for the chosen instruction
    // set.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, transport: &impl GridTransport, costs: &mut [f64]) {
        let zero = f64x8::splat(simd, 0.0);
        for (row, &source) in self.chosen.iter().enumerate() {
            let source = &self.atoms[source];
            for (position, block) in self.targets.iter().enumerate() {
                let total = f64x8::load_array_ref(simd, &block.total);
                let (mut from, mut to) = ([zero; CELLS], [zero; CELLS]);
                for cell in 0..CELLS {
                    from[cell] = total * source.counts[cell];
                    to[cell] = f64x8::load_array_ref(simd, &block.counts[cell]) * source.total;
                }
                let mut labels = zero;
                for (label, &price) in self.ground.labels().iter().enumerate() {
                    let values = f64x8::load_array_ref(simd, &block.labels[label]);
                    let same = values.simd_eq(f64::from(source.labels[label]));
                    labels += same.select(zero, f64x8::splat(simd, price));
                }
                let common = total * source.total;
                let mut cost = (transport.cost(simd, source, from, to) + labels * common) / common;
                for (grade, &price) in self.ground.grades().iter().enumerate() {
                    cost += (f64x8::load_array_ref(simd, &block.grades[grade])
                        - source.grades[grade])
                        .abs()
                        * price;
                }
                // The last block of a row runs over into the next row, which is written later.
                cost.store_slice(&mut costs[row * self.width + position * LANES..][..LANES]);
            }
        }
    }
}
