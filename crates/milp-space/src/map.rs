//! A map of the items in the plane: metric multidimensional scaling.
//!
//! Classical scaling gives the first layout, and SMACOF (de Leeuw's majorisation) lowers its
//! stress. Distances are divided by the diameter throughout, so that their squares neither overflow
//! nor vanish.

use fearless_simd::{Level, dispatch};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::lanes::{LANES, Lanes};
use crate::panel::Panel;
use crate::{Cancelled, Progress, Space};

/// The steps of subspace iteration in classical scaling. Its result is only a start, so it need not
/// converge.
const CLASSICAL_STEPS: usize = 12;

/// SMACOF stops when a step lowers the squared stress by less than this share, or after so many
/// steps.
const TOLERANCE: f64 = 1e-5;
const MAX_STEPS: usize = 300;

/// The random shift of each starting place, as a share of the diameter. SMACOF cannot separate
/// points that start at the same place.
const JITTER: f64 = 1e-9;

/// Nesterov's momentum after `t` successful steps is `t / (t + MOMENTUM_DELAY)`.
const MOMENTUM_DELAY: f64 = 3.0;

/// A place in the plane for each point.
type Layout = Vec<[f64; 2]>;

/// The items, laid out in the plane.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Each item's place, in units of distance. The centre is at the origin, and the first axis is
    /// the longer.
    pub coordinates: Vec<[f64; 2]>,
    /// Kruskal's stress, `sqrt(Σ (d - e)² / Σ d²)` over all pairs of items, where `d` is their
    /// distance and `e` their distance on the map. At 0 the map is exact; above about 0.2 it is
    /// only a sketch.
    pub stress: f64,
}

impl Space {
    /// Lays the items out in the plane so that their distances there are close to the true ones.
    /// Twins coincide.
    pub fn map(&self) -> Map {
        self.map_with_progress(&()).expect("nothing cancels it")
    }

    /// As [`map`](Self::map), but `progress` may cancel it.
    ///
    /// # Errors
    ///
    /// If it does.
    pub fn map_with_progress(&self, progress: &dyn Progress) -> Result<Map, Cancelled> {
        if self.points() < 2 {
            return Ok(Map {
                coordinates: vec![[0.0; 2]; self.len()],
                stress: 0.0,
            });
        }
        progress.begin("mapping", 0);
        let unit = self.diameter().max(f64::MIN_POSITIVE);
        let scaling = Scaling {
            space: self,
            scale: unit.recip(),
            progress,
        };
        let (mut layout, squared_stress) = scaling.smacof(scaling.classical()?)?;
        scaling.turn_to_principal_axes(&mut layout);
        layout
            .iter_mut()
            .flatten()
            .for_each(|coordinate| *coordinate *= unit);
        Ok(Map {
            coordinates: self.by_item(&layout),
            stress: squared_stress.sqrt(),
        })
    }
}

struct Scaling<'a> {
    space: &'a Space,
    scale: f64,
    progress: &'a dyn Progress,
}

impl Scaling<'_> {
    /// The two leading eigenvectors of the doubly centred squared distances, each scaled by the
    /// root of its eigenvalue.
    fn classical(&self) -> Result<Layout, Cancelled> {
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        let mut axes: Layout = (0..self.space.points()).map(|_| rng.random()).collect();
        let mut eigenvalues = self.orthonormalize(&mut axes);
        for _ in 0..CLASSICAL_STEPS {
            self.progress.check()?;
            axes = self.sum_over_pairs(
                &axes,
                #[inline(always)]
                |distance, _, other| other.map(|x| -0.5 * distance * distance * x),
            );
            eigenvalues = self.orthonormalize(&mut axes);
        }
        let place = |axes: &[f64; 2]| {
            [0, 1].map(|axis| axes[axis] * eigenvalues[axis].sqrt() + JITTER * rng.random::<f64>())
        };
        Ok(axes.iter().map(place).collect())
    }

    /// Lowers a layout's stress, and returns it with its squared stress.
    ///
    /// A Guttman transform never raises the stress. Nesterov's momentum cuts the number of them
    /// several times over, and is dropped whenever it overshoots.
    fn smacof(&self, mut best: Layout) -> Result<(Layout, f64), Cancelled> {
        let (mut transform, mut stress) = self.guttman(&best);
        let mut earlier = transform.clone();
        let mut streak = 0.0;
        for _ in 0..MAX_STEPS {
            self.progress.check()?;
            let momentum = streak / (streak + MOMENTUM_DELAY);
            let ahead = |(now, before): (&[f64; 2], &[f64; 2])| {
                [0, 1].map(|axis| now[axis] + momentum * (now[axis] - before[axis]))
            };
            let layout: Layout = transform.iter().zip(&earlier).map(ahead).collect();
            let (next, next_stress) = self.guttman(&layout);
            let stalled = next_stress >= stress * (1.0 - TOLERANCE);
            if next_stress < stress {
                (best, stress, earlier) =
                    (layout, next_stress, std::mem::replace(&mut transform, next));
            }
            if stalled && streak == 0.0 {
                break;
            }
            streak = if stalled { 0.0 } else { streak + 1.0 };
        }
        Ok((best, stress))
    }

    /// A layout's Guttman transform, and the layout's squared stress.
    fn guttman(&self, layout: &Layout) -> (Layout, f64) {
        let sums = self.sum_over_pairs(
            layout,
            #[inline(always)]
            |distance, own, other| {
                let (dx, dy) = (own[0] - other[0], own[1] - other[1]);
                let drawn = (dx * dx + dy * dy).sqrt();
                let ratio = if drawn > 0.0 { distance / drawn } else { 0.0 };
                [
                    ratio * dx,
                    ratio * dy,
                    (distance - drawn) * (distance - drawn),
                    distance * distance,
                ]
            },
        );
        let items = self.space.len() as f64;
        let stress = self.sum(&sums, |sums| sums[2]) / self.sum(&sums, |sums| sums[3]);
        (
            sums.iter()
                .map(|sums| [sums[0] / items, sums[1] / items])
                .collect(),
            stress,
        )
    }

    /// For each point, the sum over all items of `terms(distance, its place, the item's place)`.
    fn sum_over_pairs<const N: usize>(
        &self,
        layout: &Layout,
        terms: impl Fn(f64, [f64; 2], [f64; 2]) -> [f64; N] + Sync,
    ) -> Vec<[f64; N]> {
        let sums = self.space.map_panels(|panel| {
            let sums = dispatch!(Level::new(), _ => self.sum_down(panel, layout, &terms));
            Vec::from_iter((0..panel.columns.len()).map(|lane| sums.map(|sum| sum[lane])))
        });
        sums.concat()
    }

    #[inline(always)]
    fn sum_down<const N: usize>(
        &self,
        panel: &Panel,
        layout: &Layout,
        terms: &impl Fn(f64, [f64; 2], [f64; 2]) -> [f64; N],
    ) -> [[f64; LANES]; N] {
        let (mut xs, mut ys) = ([0.0; LANES], [0.0; LANES]);
        for (lane, &[x, y]) in layout[panel.columns.clone()].iter().enumerate() {
            (xs[lane], ys[lane]) = (x, y);
        }
        let mut sums = [[0.0; LANES]; N];
        for ((Lanes(row), &other), &weight) in
            panel.rows.iter().zip(layout).zip(&self.space.weights)
        {
            for lane in 0..LANES {
                let terms = terms(row[lane] * self.scale, [xs[lane], ys[lane]], other);
                for (sum, term) in sums.iter_mut().zip(terms) {
                    sum[lane] += weight * term;
                }
            }
        }
        sums
    }

    /// The sum over all items of a function of their points' values.
    fn sum<T>(&self, values: &[T], term: impl Fn(&T) -> f64) -> f64 {
        values
            .iter()
            .zip(&self.space.weights)
            .map(|(value, weight)| weight * term(value))
            .sum()
    }

    fn center(&self, layout: &mut Layout) {
        let center =
            [0, 1].map(|axis| self.sum(layout, |place| place[axis]) / self.space.len() as f64);
        layout
            .iter_mut()
            .for_each(|place| *place = [place[0] - center[0], place[1] - center[1]]);
    }

    /// Centres two axes and makes them orthonormal, and returns the lengths that they had.
    fn orthonormalize(&self, axes: &mut Layout) -> [f64; 2] {
        let normalize = |axes: &mut Layout, axis: usize| {
            let length = self.sum(axes, |place| place[axis] * place[axis]).sqrt();
            axes.iter_mut()
                .for_each(|place| place[axis] /= length.max(f64::MIN_POSITIVE.sqrt()));
            length
        };
        self.center(axes);
        let first = normalize(axes, 0);
        let overlap = self.sum(axes, |[x, y]| x * y);
        axes.iter_mut().for_each(|[x, y]| *y -= overlap * *x);
        [first, normalize(axes, 1)]
    }

    fn turn_to_principal_axes(&self, layout: &mut Layout) {
        self.center(layout);
        let products = self.sum(layout, |[x, y]| 2.0 * x * y);
        let squares = self.sum(layout, |[x, y]| x * x - y * y);
        let (sin, cos) = libm::sincos(0.5 * libm::atan2(products, squares));
        layout
            .iter_mut()
            .for_each(|[x, y]| (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x));
    }
}
