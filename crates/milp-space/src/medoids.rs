//! A set of medoids, and the swaps of FasterPAM.
//!
//! Schubert and Rousseeuw, "Fast and eager k-medoids clustering", Information Systems 101 (2021).
//! Knowing each point's nearest and second-nearest medoid, one pass over the points gives the loss
//! of swapping a candidate with each of the k medoids. Here that pass evaluates a panel of
//! candidates, one in each vector lane.

use std::hint::select_unpredictable as select;

use fearless_simd::{Level, dispatch};
use rand::Rng;

use crate::Space;
use crate::lanes::{LANES, Lanes};
use crate::minimum::{least, min};
use crate::panel::Panel;

/// A swap must lower the loss by this share of it. That exceeds the rounding error of the sum, so
/// swaps between tied solutions cannot cycle.
const IMPROVEMENT: f64 = 1e-11;

/// The slot of a medoid that is missing or not known.
const UNKNOWN: u32 = u32::MAX;

/// For each point, one medoid: its place in [`Medoids::points`], and its distance.
struct Links {
    slots: Vec<u32>,
    distances: Vec<f64>,
}

impl Links {
    fn unknown(points: usize) -> Self {
        Self {
            slots: vec![UNKNOWN; points],
            distances: vec![f64::INFINITY; points],
        }
    }
}

/// Distinct medoids, with every point's two nearest.
pub(crate) struct Medoids {
    pub points: Vec<usize>,
    /// The sum of all items' distances to their nearest medoid.
    pub loss: f64,
    first: Links,
    second: Links,
    /// Scratch: for each medoid and candidate, how much the loss rises if that medoid is removed.
    removal: Vec<Lanes>,
    /// Scratch: the distances to the medoid that is joining.
    row: Vec<f64>,
    /// Scratch: the points whose second link is unknown, with room for all.
    unlinked: Vec<u32>,
}

impl Medoids {
    /// Draws `k` medoids, no more than there are points, each in proportion to its share of the
    /// loss so far.
    ///
    /// If `greedy`, each drawn point is replaced by the point of its panel that lowers the loss
    /// most. That saves swaps, but makes the starts more alike.
    pub fn draw(space: &Space, k: usize, greedy: bool, rng: &mut impl Rng) -> Self {
        let mut medoids = Self {
            points: vec![0; k],
            loss: 0.0,
            first: Links::unknown(space.points()),
            second: Links::unknown(space.points()),
            removal: vec![Lanes::default(); k],
            row: Vec::new(),
            unlinked: vec![0; space.points()],
        };
        let mut scratch = Vec::new();
        for slot in 0..k {
            let drawn = match slot {
                0 => space.point_of[rng.random_range(0..space.len())],
                _ => medoids.draw_point(space, rng),
            };
            let panel = space.panel(drawn / LANES, &mut scratch);
            let losses =
                dispatch!(Level::new(), _ => medoids.loss_after_adding(panel.rows, &space.weights));
            // An existing medoid cannot lower the loss, so it is never chosen over the drawn point.
            let (best, loss) = least(losses.into_iter().take(panel.columns.len()));
            let lane = if greedy && loss < losses[drawn % LANES] {
                best
            } else {
                drawn % LANES
            };
            medoids.place(slot, &panel, lane, losses[lane]);
        }
        medoids
    }

    /// Draws a point in proportion to its share of the loss, and never a medoid.
    fn draw_point(&self, space: &Space, rng: &mut impl Rng) -> usize {
        let mut left = rng.random::<f64>() * self.loss;
        let distances = &self.first.distances;
        let drawn = distances
            .iter()
            .zip(&space.weights)
            .position(|(distance, weight)| {
                left -= weight * distance;
                left < 0.0
            });
        // Rounding can leave a little over at the end.
        drawn
            .or_else(|| distances.iter().rposition(|&distance| distance > 0.0))
            .expect("some point is not a medoid")
    }

    /// Makes the best swap of a medoid with a point of the panel, if any lowers the loss.
    pub fn improve(&mut self, space: &Space, panel: &Panel) -> bool {
        let losses = dispatch!(Level::new(), _ => self.loss_after_swap(panel.rows, &space.weights));
        let (lane, loss) = least(losses.into_iter().take(panel.columns.len()));
        if loss >= self.loss * (1.0 - IMPROVEMENT) {
            return false;
        }
        let (slot, _) = least(self.removal.iter().map(|removal| removal.0[lane]));
        self.place(slot, panel, lane, loss);
        if self.points.len() > 1 {
            self.find_seconds(space);
        }
        true
    }

    /// Makes a lane's point the medoid at `slot`, which gives `loss`.
    fn place(&mut self, slot: usize, panel: &Panel, lane: usize, loss: f64) {
        self.loss = loss;
        self.points[slot] = panel.columns.start + lane;
        self.row.clear();
        self.row
            .extend(panel.rows.iter().map(|row| row.0[lane % LANES]));
        dispatch!(Level::new(), _ => self.link(slot as u32));
    }

    /// For each lane, the loss once its candidate has joined.
    #[inline(always)]
    fn loss_after_adding(&self, rows: &[Lanes], weights: &[f64]) -> [f64; LANES] {
        let mut losses = [0.0; LANES];
        for ((&Lanes(row), &weight), &first) in rows.iter().zip(weights).zip(&self.first.distances)
        {
            for lane in 0..LANES {
                losses[lane] = weight.mul_add(min(row[lane], first), losses[lane]);
            }
        }
        losses
    }

    /// For each lane, the loss after its candidate is added and the medoid that is then cheapest to
    /// remove is removed.
    ///
    /// With the candidate added, a point pays `min(distance, first)`. If its nearest medoid leaves,
    /// it pays `min(distance, second)`, and the difference goes to that medoid's entry in
    /// `removal`.
    #[inline(always)]
    fn loss_after_swap(&mut self, rows: &[Lanes], weights: &[f64]) -> [f64; LANES] {
        let removal = &mut self.removal[..];
        removal.fill(Lanes::default());
        let mut losses = [0.0; LANES];
        let points = rows.len();
        let (slots, weights) = (&self.first.slots[..points], &weights[..points]);
        let (firsts, seconds) = (
            &self.first.distances[..points],
            &self.second.distances[..points],
        );
        // Consecutive points tend to share a medoid, so their additions to `removal` would depend
        // on each other and stall. Interleaving the four quarters of the points avoids that.
        let quarter = points.div_ceil(4);
        for start in 0..quarter {
            for point in [
                start,
                start + quarter,
                start + 2 * quarter,
                start + 3 * quarter,
            ] {
                let Some(&Lanes(row)) = rows.get(point) else {
                    break;
                };
                let (first, second, weight) = (firsts[point], seconds[point], weights[point]);
                let Lanes(removal) = &mut removal[slots[point] as usize];
                for lane in 0..LANES {
                    let kept = min(row[lane], first);
                    losses[lane] = weight.mul_add(kept, losses[lane]);
                    removal[lane] = weight.mul_add(min(row[lane], second) - kept, removal[lane]);
                }
            }
        }
        let mut cheapest = [f64::INFINITY; LANES];
        for &Lanes(removal) in &*removal {
            for lane in 0..LANES {
                cheapest[lane] = min(cheapest[lane], removal[lane]);
            }
        }
        for lane in 0..LANES {
            losses[lane] += cheapest[lane];
        }
        losses
    }

    /// Updates each point's two nearest medoids after the medoid at `slot` is replaced by the one
    /// whose distances are in `row`. If the old medoid was one of a point's two, the other stays.
    /// The new medoid takes the free place if it is within the old second distance, since no third
    /// medoid is. Otherwise the second link is left unknown.
    #[inline(always)]
    fn link(&mut self, slot: u32) {
        let firsts = self.first.slots.iter_mut().zip(&mut self.first.distances);
        let seconds = self.second.slots.iter_mut().zip(&mut self.second.distances);
        for (((first_slot, first), (second_slot, second)), &distance) in
            firsts.zip(seconds).zip(&self.row)
        {
            let (lost_first, lost_second) = (*first_slot == slot, *second_slot == slot);
            let (kept_slot, kept) = (
                select(lost_first, *second_slot, *first_slot),
                select(lost_first, *second, *first),
            );
            let other_slot = select(lost_first | lost_second, UNKNOWN, *second_slot);
            let (nearest, near) = (distance < kept, distance <= *second);
            *second_slot = select(nearest, kept_slot, select(near, slot, other_slot));
            *second = select(nearest, kept, min(distance, *second));
            *first_slot = select(nearest, slot, kept_slot);
            *first = min(distance, kept);
        }
    }

    /// Searches the medoids for every second link that is unknown.
    fn find_seconds(&mut self, space: &Space) {
        let mut count = 0;
        for (&slot, point) in self.second.slots.iter().zip(0..) {
            self.unlinked[count] = point;
            count += usize::from(slot == UNKNOWN);
        }
        for &point in &self.unlinked[..count] {
            let (point, last) = (point as usize, self.points.len() - 1);
            // Swaps the nearest medoid to the end, so that the search skips it. It may be the point
            // itself, which `to_others` does not allow.
            let first = self.first.slots[point] as usize;
            self.points.swap(first, last);
            let (slot, distance) = least(space.to_others(point, &self.points[..last]));
            self.points.swap(first, last);
            self.second.slots[point] = select(slot == first, last, slot) as u32;
            self.second.distances[point] = distance;
        }
    }

    /// Each point's nearest medoid, as a place in `points`, and its distance.
    pub fn nearest(&self) -> impl Iterator<Item = (usize, f64)> {
        let slots = self.first.slots.iter().map(|&slot| slot as usize);
        slots.zip(self.first.distances.iter().copied())
    }
}
