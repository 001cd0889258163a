//! The greedy transport on the 3 × 3 grid (section 3.5 of the paper).
//!
//! Greedy takes the cheapest pair of cells that still has mass on both sides, with ties in
//! canonical order. A pair with no mass left moves nothing, so it is the same to visit every pair
//! in one fixed order, which suits vectors. The dearest pairs share one price, so they need not be
//! visited: they move whatever is left.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::{Grid, GridTransport};
use crate::atom::{Atom, GroundCost, SIDE};

/// Kinds of move, as bits.
const STAY: u8 = 1;
const CHANGE_ROW: u8 = 2;
const CHANGE_COLUMN: u8 = 4;

pub(super) struct Greedy {
    row: f64,
    column: f64,
}

impl Greedy {
    #[inline]
    pub(super) fn new(ground: &GroundCost) -> Self {
        Self {
            row: ground.row,
            column: ground.column,
        }
    }
}

impl GridTransport for Greedy {
    #[inline(always)]
    fn cost<S: Simd>(
        &self,
        simd: S,
        source: &Atom,
        mut from: Grid<S>,
        mut to: Grid<S>,
    ) -> f64x8<S> {
        let (from, to) = (&mut from, &mut to);
        let mut cost = f64x8::splat(simd, 0.0);
        if self.row == 0.0 {
            sweep::<S, { STAY | CHANGE_ROW }>(simd, source, from, to);
        } else if self.column == 0.0 {
            sweep::<S, { STAY | CHANGE_COLUMN }>(simd, source, from, to);
        } else {
            sweep::<S, STAY>(simd, source, from, to);
            if self.row == self.column {
                cost =
                    sweep::<S, { CHANGE_ROW | CHANGE_COLUMN }>(simd, source, from, to) * self.row;
            } else if self.row < self.column {
                cost = sweep::<S, CHANGE_ROW>(simd, source, from, to) * self.row;
                cost += sweep::<S, CHANGE_COLUMN>(simd, source, from, to) * self.column;
            } else {
                cost = sweep::<S, CHANGE_COLUMN>(simd, source, from, to) * self.column;
                cost += sweep::<S, CHANGE_ROW>(simd, source, from, to) * self.row;
            }
        }
        let mut left = from[0];
        for &cell in &from[1..] {
            left += cell;
        }
        cost + left * (self.row + self.column)
    }
}

/// Makes every move of the given kinds in canonical order, and returns the mass moved.
#[inline(always)]
fn sweep<S: Simd, const KINDS: u8>(
    simd: S,
    source: &Atom,
    from: &mut Grid<S>,
    to: &mut Grid<S>,
) -> f64x8<S> {
    let mut moved = f64x8::splat(simd, 0.0);
    // Spelled out, so that every index is a constant and the grids stay in registers.
    macro_rules! sources {
        ($($source:literal)*) => {$(
            // Most cells are empty, and all lanes share the source, so empty cells are skipped.
            if source.counts[$source] > 0.0 {
                moved += send::<S, KINDS, $source>(&mut from[$source], to);
            }
        )*};
    }
    sources!(0 1 2 3 4 5 6 7 8);
    moved
}

#[inline(always)]
fn send<S: Simd, const KINDS: u8, const SOURCE: usize>(
    mass: &mut f64x8<S>,
    to: &mut Grid<S>,
) -> f64x8<S> {
    let before = *mass;
    for (target, room) in to.iter_mut().enumerate() {
        let same_row = SOURCE / SIDE == target / SIDE;
        let same_column = SOURCE % SIDE == target % SIDE;
        let kind = match (same_row, same_column) {
            (true, true) => STAY,
            (false, true) => CHANGE_ROW,
            (true, false) => CHANGE_COLUMN,
            (false, false) => 0,
        };
        if KINDS & kind != 0 {
            let flow = mass.min(*room);
            *mass -= flow;
            *room -= flow;
        }
    }
    before - *mass
}
