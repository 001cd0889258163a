//! A cheap lower bound on the distance, from a few numbers for each form.
//!
//! The transport on the grid is convex in its two arguments, so any plan costs at least the
//! transport between the two mass-weighted mean grids. It also pays for each label at least the
//! total variation between the two distributions of that label, and for each grade at least the
//! difference between their means. The objective term is kept whole.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use crate::atom::{CELLS, GroundCost};
use crate::kernel::{ClosedForm, LANES};
use crate::part::{Label, Part, objective_factor};
use crate::profile::{Distribution, Profile};
use crate::{Form, Metric};

/// Summaries are in single precision. This share of the diameter covers their rounding, which is
/// under 3e-7 of it.
const SLACK: f64 = 1e-6;

impl Metric {
    /// A lower bound on [`distance`](Self::distance), whether exact or greedy. In a
    /// [`Collection`](crate::Collection) it takes nanoseconds for each form.
    pub fn lower_bound<F: Form>(&self, a: &F, b: &F) -> f64 {
        let mut summaries = Summaries::new(F::PARTS, 1);
        summaries.push(summary(&Profile::of(b)));
        summaries.bounds(self, &Profile::of(a))[0]
    }
}

/// The numbers from which bounds are computed. First come the objective's nine shares. Then, for
/// each part, come the nine shares of its mean grid, the share of each value of each label, and the
/// mean of each grade. An empty objective or part has all zeros.
pub(crate) fn summary(profile: &Profile) -> Vec<f32> {
    let objective = &profile.objective;
    let mut shares = objective
        .counts
        .map(|count| count / objective.total.max(1.0))
        .to_vec();
    for (part, Distribution { atoms, mass }) in profile.parts.iter().zip(&profile.distributions) {
        let start = shares.len();
        shares.resize(start + part_len(part), 0.0);
        let (grid, labels) = shares[start..].split_at_mut(CELLS);
        for atom in atoms {
            let share = atom.mass / mass;
            let per_term = share / atom.total;
            grid.iter_mut()
                .zip(atom.counts)
                .for_each(|(mean, count)| *mean += per_term * count);
            let mut first = 0;
            for (value, label) in atom.labels.into_iter().zip(part.labels) {
                labels[first + usize::from(value)] += share;
                first += label.values;
            }
            for (mean, grade) in labels[first..].iter_mut().zip(atom.grades) {
                *mean += share * grade;
            }
        }
    }
    shares.into_iter().map(|share| share as f32).collect()
}

fn part_len(part: &Part) -> usize {
    let labels = part.labels.iter().map(|label| label.values);
    CELLS + labels.sum::<usize>() + part.grades.len()
}

/// The summaries of many forms of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Summaries {
    /// Eight summaries side by side in each run of `width` elements.
    lanes: Vec<[f32; LANES]>,
    width: usize,
    len: usize,
}

impl Summaries {
    pub(crate) fn new(parts: &[Part], capacity: usize) -> Self {
        let width = CELLS + parts.iter().map(part_len).sum::<usize>();
        Self {
            lanes: Vec::with_capacity(capacity.div_ceil(LANES) * width),
            width,
            len: 0,
        }
    }

    /// The numbers in one summary.
    #[cfg(feature = "index")]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn push(&mut self, summary: impl IntoIterator<Item = f32>) {
        let (start, lane) = (self.len / LANES * self.width, self.len % LANES);
        self.lanes.resize(start + self.width, [0.0; LANES]);
        self.lanes[start..]
            .iter_mut()
            .zip(summary)
            .for_each(|(lanes, share)| lanes[lane] = share);
        self.len += 1;
    }

    /// Summary number `place`.
    pub(crate) fn get(&self, place: usize) -> impl Iterator<Item = f32> {
        let block = &self.lanes[place / LANES * self.width..][..self.width];
        block.iter().map(move |lanes| lanes[place % LANES])
    }

    /// The bound from `query` to each form.
    pub(crate) fn bounds(&self, metric: &Metric, query: &Profile) -> Vec<f64> {
        let mut bounds = vec![[0.0; LANES]; self.len.div_ceil(LANES)];
        Bound::new(metric, query.parts).write(&summary(query), self, 0, &mut bounds);
        let mut bounds = bounds.into_flattened();
        bounds.truncate(self.len);
        bounds
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        terms: &[Term],
        query: &[f32],
        slack: f64,
        first: usize,
        bounds: &mut [[f64; LANES]],
    ) {
        let zero = f64x8::splat(simd, 0.0);
        for (block, bounds) in
            (self.lanes[first * self.width..].chunks_exact(self.width)).zip(bounds)
        {
            let mut sum = zero - slack;
            let mut next = 0;
            for term in terms {
                let (mut grid, mut excess) = ([zero; CELLS], zero);
                for cell in &mut grid {
                    *cell = difference(simd, &block[next], query[next]);
                    excess += *cell;
                    next += 1;
                }
                let mut bound = term.closed_form.of_difference(simd, grid);
                for (label, &price) in term.labels.iter().zip(term.ground.labels()) {
                    for _ in 0..label.values {
                        bound += difference(simd, &block[next], query[next]).max(zero) * price;
                        next += 1;
                    }
                }
                for &price in term.ground.grades() {
                    bound += difference(simd, &block[next], query[next]).abs() * price;
                    next += 1;
                }
                // A grid's shares add up to 1, or to 0 if it is empty. So the two sums differ by 1
                // if just one grid is empty, and otherwise by 0.
                let one_is_empty = excess.abs().simd_gt(0.5);
                sum += one_is_empty.select(f64x8::splat(simd, term.largest), bound) * term.factor;
            }
            *bounds = sum.max(zero).to_array();
        }
    }
}

#[inline(always)]
fn difference<S: Simd>(simd: S, shares: &[f32; LANES], query: f32) -> f64x8<S> {
    let mut wide = [0.0; LANES];
    for (wide, &share) in wide.iter_mut().zip(shares) {
        *wide = f64::from(share);
    }
    f64x8::load_array(simd, wide) - f64::from(query)
}

/// The bound under one metric, for one kind of form.
///
/// Before its slack is taken off, it is a pseudometric between summaries. The search tree relies on
/// that.
pub(crate) struct Bound {
    terms: Vec<Term>,
    pub(crate) slack: f64,
}

impl Bound {
    pub(crate) fn new(metric: &Metric, parts: &[Part]) -> Self {
        let weights = &metric.weights;
        let objective = Term::new(
            objective_factor(parts, weights),
            GroundCost::of_terms(weights),
            &[],
        );
        let term = |part: &Part| Term::new(1.0, part.ground_cost(weights), part.labels);
        Self {
            terms: std::iter::once(objective)
                .chain(parts.iter().map(term))
                .collect(),
            slack: SLACK * metric.diameter_of(parts),
        }
    }

    /// Fills `bounds` with those from `query` to the blocks of eight summaries from `first` on.
    pub(crate) fn write(
        &self,
        query: &[f32],
        summaries: &Summaries,
        first: usize,
        bounds: &mut [[f64; LANES]],
    ) {
        let Self { terms, slack } = self;
        dispatch!(Level::new(), simd => summaries.fill(simd, terms, query, *slack, first, bounds));
    }
}

/// One term of the distance.
struct Term {
    factor: f64,
    closed_form: ClosedForm,
    largest: f64,
    ground: GroundCost,
    labels: &'static [Label],
}

impl Term {
    fn new(factor: f64, ground: GroundCost, labels: &'static [Label]) -> Self {
        Self {
            factor,
            closed_form: ClosedForm::new(&ground),
            largest: ground.largest(),
            ground,
            labels,
        }
    }
}

#[cfg(test)]
mod tests {
    use milp_normal::{ExtendedForm, RowStream, Sense, Variables};

    use super::*;

    /// Indexes store summaries, and compare them with those of new queries.
    #[test]
    fn the_layout_of_a_summary_never_changes() {
        let mut model = RowStream::new(Variables {
            sense: Sense::Minimize,
            costs: &[1.0; 4],
            lower: &[0.0; 4],
            upper: &[1.0; 4],
            integer: &[true; 4],
        })
        .unwrap();
        model
            .push(f64::NEG_INFINITY, 1.0, (0..4).map(|j| (j, 1.0)))
            .unwrap();
        let grid = |cell| std::array::from_fn::<_, CELLS, _>(|at| f32::from(at == cell));
        let wanted: [&[f32]; 12] = [
            &grid(3),         // The objective is 1·B,
            &grid(3),         // and so is the row.
            &[0.0, 1.0, 0.0], // Its side is ±1,
            &[0.0, 0.0, 1.0], // it has 3+ terms,
            &[0.0, 0.0, 1.0], // which are positive,
            &[1.0, 0.0],      // not weighted
            &[0.0, 0.0, 1.0], // and all costed.
            &[0.5],           // Its shortness is 1 / √4.
            &grid(4),         // The variables occur as 1 in ≤ ±1,
            &[1.0, 0.0, 0.0], // are binary,
            &[0.0, 0.0, 1.0], // have a positive cost
            &[1.0],           // and are in one row.
        ];
        assert_eq!(
            summary(&Profile::of(&ExtendedForm::of(&model))),
            wanted.concat()
        );
    }
}
