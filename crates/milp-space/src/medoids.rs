//! A set of medoids, and the swaps of FasterPAM.
//!
//! Schubert and Rousseeuw, "Fast and eager k-medoids clustering", Information Systems 101 (2021). Knowing each point's
//! nearest and second-nearest medoid, one pass over the points prices the exchange of a candidate with all k medoids at
//! once. Here that pass prices a panel of candidates, one in each vector lane.

use std::hint::select_unpredictable as select;

use fearless_simd::{Level, dispatch};
use rand::Rng;

use crate::Space;
use crate::minimum::{least, min};
use crate::panel::{LANES, Lanes, Panel};

/// A swap must lower the loss by this share of it. That is above the rounding of its sum, so ties cannot cycle.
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
    /// Scratch: what the loss would gain if each medoid left.
    removal: Vec<Lanes>,
    /// Scratch: the distances to the medoid that is joining.
    row: Vec<f64>,
}

impl Medoids {
    /// Draws `k` medoids, no more than there are points, each in proportion to its share of the loss so far.
    pub fn draw(space: &Space, k: usize, rng: &mut impl Rng) -> Self {
        let mut medoids = Self {
            points: Vec::with_capacity(k),
            loss: 0.0,
            first: Links::unknown(space.points()),
            second: Links::unknown(space.points()),
            removal: vec![Lanes::default(); k],
            row: Vec::new(),
        };
        for slot in 0..k {
            let point = match slot {
                0 => space.point_of[rng.random_range(0..space.len())],
                _ => medoids.draw_point(space, rng),
            };
            medoids.points.push(point);
            space.write_row(point, &mut medoids.row);
            dispatch!(Level::new(), _ => medoids.link(slot as u32, &space.weights));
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
        let losses = dispatch!(Level::new(), _ => self.price(panel.rows, &space.weights));
        let (lane, loss) = least(losses.into_iter().take(panel.columns.len()));
        if loss >= self.loss * (1.0 - IMPROVEMENT) {
            return false;
        }
        let (slot, _) = least(self.removal.iter().map(|removal| removal.0[lane]));
        self.points[slot] = panel.columns.start + lane;
        self.row.clear();
        self.row.extend(panel.rows.iter().map(|row| row.0[lane]));
        dispatch!(Level::new(), _ => self.link(slot as u32, &space.weights));
        self.find_seconds(space);
        true
    }

    /// For each lane, the loss once its candidate has joined and the medoid that is then missed least has left.
    ///
    /// With the candidate added, a point pays `min(distance, first)`. If its nearest medoid leaves, it pays
    /// `min(distance, second)`, and the difference goes to that medoid's entry in `removal`.
    #[inline(always)]
    fn price(&mut self, rows: &[Lanes], weights: &[f64]) -> [f64; LANES] {
        let removal = &mut self.removal[..];
        removal.fill(Lanes::default());
        let mut losses = [0.0; LANES];
        let points = rows.len();
        let (slots, weights) = (&self.first.slots[..points], &weights[..points]);
        let (firsts, seconds) = (
            &self.first.distances[..points],
            &self.second.distances[..points],
        );
        // Neighbours in the input tend to share a medoid, and would wait for each other's sums. So take turns among the
        // four quarters of the points.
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
                    losses[lane] += weight * kept;
                    removal[lane] += weight * (min(row[lane], second) - kept);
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

    /// Links the points to a new medoid at `slot`, whose distances are in `row`, and unlinks them from the one that was
    /// there. A point that loses a link keeps the other. The new medoid fills the gap if it is within the old second
    /// distance, since no other is; if not, the second link is left unknown.
    #[inline(always)]
    fn link(&mut self, slot: u32, weights: &[f64]) {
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
        let mut sums = [0.0; LANES];
        let (distances, last_distances) = self.first.distances.as_chunks::<LANES>();
        let (weights, last_weights) = weights.as_chunks::<LANES>();
        for (distances, weights) in distances.iter().zip(weights) {
            for lane in 0..LANES {
                sums[lane] += weights[lane] * distances[lane];
            }
        }
        self.loss = last_distances
            .iter()
            .zip(last_weights)
            .map(|(d, weight)| d * weight)
            .chain(sums)
            .sum();
    }

    /// Searches the medoids for every second link that is unknown.
    fn find_seconds(&mut self, space: &Space) {
        if self.points.len() == 1 {
            return;
        }
        let seconds = self.second.slots.iter_mut().zip(&mut self.second.distances);
        for (point, ((second_slot, second), &first_slot)) in
            seconds.zip(&self.first.slots).enumerate()
        {
            if *second_slot == UNKNOWN {
                let (slot, distance) =
                    nearest_other(space, point, &self.points, first_slot as usize);
                (*second_slot, *second) = (slot as u32, distance);
            }
        }
    }

    /// Each point's nearest medoid, as a place in `points`.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.first.slots.iter().map(|&slot| slot as usize)
    }
}

/// The medoid nearest to a point, leaving out the one at `except`.
fn nearest_other(space: &Space, point: usize, medoids: &[usize], except: usize) -> (usize, f64) {
    let distances = medoids.iter().map(|&medoid| space.between(point, medoid));
    least(
        distances
            .enumerate()
            .map(|(slot, distance)| select(slot == except, f64::INFINITY, distance)),
    )
}
