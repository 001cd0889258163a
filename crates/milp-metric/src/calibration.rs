//! From leave-one-out trials to the chance that a nearest neighbour's class is right.
//!
//! Two logistic curves are fitted. One gives, from the distance, the chance that the query is of a
//! known class at all. The other gives, from the lead over the runner-up, the chance that the
//! nearest class is the one. Each starts from a prior, which is all there is when classes are few
//! or small.

/// The radius of a class before any trial, as a share of the metric's diameter.
const PRIOR_RADIUS: f64 = 0.072;

/// The prior counts as much as this many classes.
const PRIOR_CLASSES: f64 = 10.0;

/// Under the prior, the chance of a known class is 0.9 at `1 - PRIOR_WIDTH` radii, and 0.1 at
/// `1 + PRIOR_WIDTH` radii.
const PRIOR_WIDTH: f64 = 0.4;

/// Under the prior, the nearest class is right with a chance of 0.9 at this [`lead`].
const PRIOR_LEAD: f64 = 0.2;

/// A distance counts as at most this many prior radii. Without the cap, very distant classes would
/// pull the fit, though they say nothing about where a class ends.
const FARTHEST: f64 = 1.0 + PRIOR_WIDTH;

const NEWTON_STEPS: usize = 30;

/// One known instance, classified without itself.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    /// The distance to the rest of its class, if there is any.
    pub(crate) own: Option<f64>,
    /// The distance to the nearest other class, which is what it would find if its class were
    /// unknown.
    pub(crate) other: Option<f64>,
    /// Its share of its class's trials.
    pub(crate) weight: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calibration {
    /// The prior radius, in which distances are counted.
    unit: f64,
    known: Logistic,
    lead: Logistic,
}

impl Calibration {
    pub(crate) fn new(diameter: f64, trials: &[Trial]) -> Self {
        let unit = (PRIOR_RADIUS * diameter).max(f64::MIN_POSITIVE);
        let (mut known, mut leads) = (
            prior(1.0 - PRIOR_WIDTH, 1.0 + PRIOR_WIDTH),
            prior(PRIOR_LEAD, -PRIOR_LEAD),
        );
        for &Trial { own, other, weight } in trials {
            let sample = |x, is_right| Sample {
                x,
                is_right,
                weight,
            };
            if let Some((own, other)) = own.zip(other) {
                // The two classes take turns as the candidate, so no lead means an even chance.
                leads.extend([
                    sample(lead(own, other), true),
                    sample(lead(other, own), false),
                ]);
                // If another class is as near as its own, no radius separates the two, so the trial
                // counts only for the lead.
                if other <= own {
                    continue;
                }
            }
            for (distance, is_right) in [(own, true), (other, false)] {
                known.extend(
                    distance.map(|distance| sample((distance / unit).min(FARTHEST), is_right)),
                );
            }
        }
        Self {
            unit,
            known: Logistic::fit(&known),
            lead: Logistic::fit(&leads),
        }
    }

    /// The trials have as many queries of unknown classes as of known ones. This takes the known
    /// ones to be `odds` times as common.
    pub(crate) fn multiply_odds(&mut self, odds: f64) {
        self.known.intercept += libm::log(odds);
    }

    /// The distance at which a query is as likely to be of an unknown class as of a known one.
    pub(crate) fn radius(&self) -> f64 {
        let Logistic { intercept, slope } = self.known;
        let radius = if slope < 0.0 { -intercept / slope } else { 1.0 };
        self.unit * radius.clamp(0.0, FARTHEST)
    }

    /// The chance that the nearest class is right, given the distances to it and to the runner-up.
    pub(crate) fn confidence(&self, nearest: f64, runner_up: Option<f64>) -> f64 {
        let among_known = runner_up.map_or(1.0, |other| self.lead.at(lead(nearest, other)));
        self.known.at(nearest / self.unit) * among_known
    }
}

/// How much nearer `ours` is than `theirs`, from -1 to 1.
fn lead(ours: f64, theirs: f64) -> f64 {
    if ours == theirs {
        0.0
    } else {
        (theirs - ours) / (theirs + ours)
    }
}

struct Sample {
    x: f64,
    is_right: bool,
    weight: f64,
}

/// Made-up samples that are right with a chance of 0.9 at `likely`, and of 0.1 at `unlikely`. Both
/// outcomes occur at both places, so every fit has a finite optimum.
fn prior(likely: f64, unlikely: f64) -> Vec<Sample> {
    let samples = [
        (likely, true, 0.9),
        (likely, false, 0.1),
        (unlikely, true, 0.1),
        (unlikely, false, 0.9),
    ];
    samples
        .map(|(x, is_right, share)| Sample {
            x,
            is_right,
            weight: share * PRIOR_CLASSES,
        })
        .into()
}

#[derive(Clone, Copy, Debug)]
struct Logistic {
    intercept: f64,
    slope: f64,
}

impl Logistic {
    /// Maximum likelihood, by Newton's method.
    fn fit(samples: &[Sample]) -> Self {
        let mut curve = Self {
            intercept: 0.0,
            slope: 0.0,
        };
        for _ in 0..NEWTON_STEPS {
            let (mut gradient, mut hessian) = ([0.0; 2], [0.0; 3]);
            for &Sample {
                x,
                is_right,
                weight,
            } in samples
            {
                let chance = curve.at(x);
                let (residual, variance) = (
                    weight * (f64::from(is_right) - chance),
                    weight * chance * (1.0 - chance),
                );
                gradient = [gradient[0] + residual, gradient[1] + residual * x];
                hessian = [
                    hessian[0] + variance,
                    hessian[1] + variance * x,
                    hessian[2] + variance * x * x,
                ];
            }
            let determinant = hessian[0] * hessian[2] - hessian[1] * hessian[1];
            curve.intercept += (hessian[2] * gradient[0] - hessian[1] * gradient[1]) / determinant;
            curve.slope += (hessian[0] * gradient[1] - hessian[1] * gradient[0]) / determinant;
        }
        curve
    }

    fn at(self, x: f64) -> f64 {
        // Unlike the standard library's, this exponential gives the same bits on every platform.
        1.0 / (1.0 + libm::exp(-self.intercept - self.slope * x))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calibrated(own: f64, other: f64, classes: usize) -> Calibration {
        let trial = Trial {
            own: Some(own),
            other: Some(other),
            weight: 1.0,
        };
        Calibration::new(1.0 / PRIOR_RADIUS, &vec![trial; classes])
    }

    #[test]
    fn with_no_trial_the_curves_are_the_priors() {
        let prior = calibrated(0.0, 0.0, 0);
        assert!((prior.radius() - 1.0).abs() < 1e-12);
        assert!((prior.confidence(0.6, None) - 0.9).abs() < 1e-12);
        assert!((prior.confidence(0.6, Some(0.9)) - 0.81).abs() < 1e-12);
        assert!((prior.confidence(0.6, Some(0.6)) - 0.45).abs() < 1e-12);
    }

    #[test]
    fn the_prior_weighs_as_much_as_ten_classes() {
        let unknown = Trial {
            own: None,
            other: Some(0.6),
            weight: 1.0,
        };
        let calibration = Calibration::new(1.0 / PRIOR_RADIUS, &[unknown; 10]);
        // At that distance the prior has nine right in ten, and the trials have none in ten.
        assert!((calibration.confidence(0.6, None) - 9.0 / 20.0).abs() < 1e-12);
    }

    #[test]
    fn odds_of_nine_to_one_move_the_radius_to_where_one_in_ten_was_right() {
        let mut calibration = calibrated(0.0, 0.0, 0);
        calibration.multiply_odds(9.0);
        assert!((calibration.radius() - 1.4).abs() < 1e-12);
    }

    #[test]
    fn many_classes_move_the_radius_to_between_their_own_distances_and_the_others() {
        for (own, other) in [(0.01, 0.5), (1.1, 1.4)] {
            let radius = calibrated(own, other, 200).radius();
            assert!(own < radius && radius < other, "{radius}");
        }
    }

    #[test]
    fn classes_that_are_often_confused_make_a_lead_worth_less() {
        let [clear, confused] =
            [(0.2, 0.6), (0.6, 0.5)].map(|(own, other)| calibrated(own, other, 50).lead.at(0.3));
        assert!(clear > 0.9 && confused < 0.6, "{clear} {confused}");
    }
}
