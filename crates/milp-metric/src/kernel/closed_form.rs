//! The exact transport on the 3 × 3 grid, without a solver.
//!
//! Moving a unit costs `a` if it changes row, plus `b` if it changes column. Take `a ≥ b`; the
//! other case is the transpose. The optimal cost is linear in `(a, b)` between the rays (1, 0),
//! (2, 1) and (1, 1), so it is a combination of the costs on two neighbouring rays.
//!
//! On a ray, Kantorovich duality makes the cost the largest `Σ f · δ`, where δ is the difference
//! between the grids and `f` is a potential that no move changes by more than its price. The best
//! `f` is whole. With `b = 1`, each row `r` of it is `level[r]` plus a 0 or 1 in each cell, and two
//! rows restrict each other only if their levels are `a` apart: then a 1 in the higher row needs a
//! 1 in the same column of the lower. Given the levels, each column chooses its 0s and 1s alone.
//!
//! With `ρ` the row sums of δ and `P` the sum of its positive part, the choices of levels give:
//!
//! | levels | best value |
//! |---|---|
//! | less than `a` apart | `P + Σ level · ρ` |
//! | row `r` is `a` above the others | `a · ρ[r] + high[r]` |
//! | row `r` is `a` below the others | `−a · ρ[r] + low[r]` |
//! | 2, 1, 0 in rows `h`, `m`, `l` | `ρ[h] − ρ[l] + Σ (δ⁺[m] + max(0, δ[l] + δ⁺[h]))` |
//!
//! where, summing over columns, `high[r] = Σ max(δ⁺ of the other rows, δ of all rows)` and
//! `low[r] = Σ max(0, δ[r] + δ⁺ of the other rows)`. The last line needs `a = 2`. So the cost on
//! (1, 1) is the largest of 7 sums, and on (2, 1) of 13. On (1, 0) it is the total variation
//! between the row sums.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::{Grid, GridTransport};
use crate::atom::{Atom, GroundCost, SIDE};

/// A pair of prices, as a combination of the three rays.
pub(crate) struct ClosedForm {
    transposed: bool,
    one_zero: f64,
    two_one: f64,
    one_one: f64,
}

impl ClosedForm {
    #[inline]
    pub(crate) fn new(ground: &GroundCost) -> Self {
        let transposed = ground.row < ground.column;
        let (a, b) = if transposed {
            (ground.column, ground.row)
        } else {
            (ground.row, ground.column)
        };
        if a >= 2.0 * b {
            Self {
                transposed,
                one_zero: a - 2.0 * b,
                two_one: b,
                one_one: 0.0,
            }
        } else {
            Self {
                transposed,
                one_zero: 0.0,
                two_one: a - b,
                one_one: 2.0 * b - a,
            }
        }
    }

    /// The cost of moving one grid onto another, from their difference.
    #[inline(always)]
    #[allow(
        clippy::needless_range_loop,
        reason = "rows and columns are indexed as in the formulas"
    )]
    pub(crate) fn of_difference<S: Simd>(&self, simd: S, d: Grid<S>) -> f64x8<S> {
        let delta = if self.transposed {
            [[d[0], d[3], d[6]], [d[1], d[4], d[7]], [d[2], d[5], d[8]]]
        } else {
            [[d[0], d[1], d[2]], [d[3], d[4], d[5]], [d[6], d[7], d[8]]]
        };
        let zero = f64x8::splat(simd, 0.0);
        let mut plus = [[zero; SIDE]; SIDE];
        let (mut rho, mut columns, mut row_plus) = ([zero; SIDE], [zero; SIDE], [zero; SIDE]);
        for r in 0..SIDE {
            plus[r] = [
                delta[r][0].max(zero),
                delta[r][1].max(zero),
                delta[r][2].max(zero),
            ];
            rho[r] = sum(delta[r]);
            row_plus[r] = sum(plus[r]);
            columns[r] = sum([delta[0][r], delta[1][r], delta[2][r]]);
        }
        let positive = sum(row_plus);
        let variation = sum([rho[0].max(zero), rho[1].max(zero), rho[2].max(zero)]);

        let (mut high, mut low) = ([zero; SIDE], [zero; SIDE]);
        for r in 0..SIDE {
            let (mut highs, mut lows) = ([zero; SIDE], [zero; SIDE]);
            for c in 0..SIDE {
                let others = plus[(r + 1) % SIDE][c] + plus[(r + 2) % SIDE][c];
                highs[c] = others.max(columns[c]);
                lows[c] = (others + delta[r][c]).max(zero);
            }
            (high[r], low[r]) = (sum(highs), sum(lows));
        }

        let mut best = positive;
        for r in 0..SIDE {
            best = best.max((high[r] + rho[r]).max(low[r] - rho[r]));
        }
        let mut cost = variation * self.one_zero + best * self.one_one;

        if self.two_one > 0.0 {
            let mut best = positive + variation;
            for r in 0..SIDE {
                best = best.max((high[r] + rho[r] * 2.0).max(low[r] - rho[r] * 2.0));
                let (s, t) = ((r + 1) % SIDE, (r + 2) % SIDE);
                for (h, l) in [(s, t), (t, s)] {
                    let mut chain = [zero; SIDE];
                    for c in 0..SIDE {
                        chain[c] = (delta[l][c] + plus[h][c]).max(zero);
                    }
                    best = best.max(rho[h] - rho[l] + row_plus[r] + sum(chain));
                }
            }
            cost += best * self.two_one;
        }
        cost
    }
}

#[inline(always)]
fn sum<S: Simd>([a, b, c]: [f64x8<S>; SIDE]) -> f64x8<S> {
    a + b + c
}

impl GridTransport for ClosedForm {
    #[inline(always)]
    fn cost<S: Simd>(&self, simd: S, _: &Atom, mut from: Grid<S>, to: Grid<S>) -> f64x8<S> {
        for (from, to) in from.iter_mut().zip(to) {
            *from -= to;
        }
        self.of_difference(simd, from)
    }
}
