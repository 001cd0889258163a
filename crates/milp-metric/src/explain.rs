//! What a distance is made of.

use std::cmp::Reverse;

use ordered_float::OrderedFloat;
use serde::Serialize;

use crate::profile::Profile;
use crate::{Form, Metric, transport};

/// The parts of a distance, which add up to it, up to rounding.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The same as [`Metric::distance`].
    pub distance: f64,
    /// The objective, whose one match has ζ in its cost; then the constraints, or for extended
    /// forms the rows and the columns.
    pub parts: Vec<Transport>,
}

/// One term of a distance.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Transport {
    /// `objective`, `constraints`, `rows` or `columns`.
    #[serde(rename = "part")]
    pub name: &'static str,
    /// Its share of the distance: the sum of `mass * cost` over the matches.
    pub cost: f64,
    /// What was matched with what, the largest contribution first. The masses add up to one, unless
    /// both forms have nothing to match.
    pub matches: Vec<Match>,
}

/// A share of one form that is matched with a share of the other.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Match {
    /// The first form's template in words, or `None` if it has none at all.
    pub from: Option<String>,
    /// The second form's.
    pub to: Option<String>,
    /// The share of each form.
    pub mass: f64,
    /// The distance between the two templates.
    pub cost: f64,
}

impl Metric {
    /// The distance from `a` to `b`, with the plan that attains it.
    pub fn explain<F: Form>(&self, a: &F, b: &F) -> Explanation {
        self.explain_with_lines(a, b).0
    }

    /// As [`explain`](Self::explain), and for each match of each part after the objective, the
    /// places of its two ends in the tables of the forms' [outlines](Form::outline).
    pub fn explain_with_lines<F: Form>(
        &self,
        a: &F,
        b: &F,
    ) -> (Explanation, Vec<Vec<[Option<usize>; 2]>>) {
        let profiles = [Profile::of(a), Profile::of(b)];
        let swapped = !profiles[0].goes_before(&profiles[1]);
        let [first, second] = if swapped {
            [&profiles[1], &profiles[0]]
        } else {
            profiles.each_ref()
        };

        let cost = self.objective_term(first, second);
        let [from, to] = [a, b].map(|form| Some(form.objective().to_string()));
        let mut parts = vec![Transport {
            name: "objective",
            cost,
            matches: vec![Match {
                from,
                to,
                mass: 1.0,
                cost,
            }],
        }];

        let mut lines = Vec::new();
        for (position, part) in F::PARTS.iter().enumerate() {
            let mut plan = Vec::new();
            let (from, to) = (
                &first.distributions[position],
                &second.distributions[position],
            );
            let cost = transport::cost(
                self.method,
                &part.ground_cost(&self.weights),
                from,
                to,
                Some(&mut plan),
            );
            plan.sort_by_key(|step| Reverse([step.mass * step.cost, step.mass].map(OrderedFloat)));

            let (words_a, words_b) = (a.lines(position), b.lines(position));
            let ends = |step: &transport::Move| {
                if swapped {
                    [step.to, step.from]
                } else {
                    [step.from, step.to]
                }
            };
            lines.push(plan.iter().map(ends).collect());
            let matches = plan.iter().map(|step| {
                let [from, to] = ends(step);
                let (from, to) = (
                    from.map(|i| words_a[i].to_string()),
                    to.map(|j| words_b[j].to_string()),
                );
                Match {
                    from,
                    to,
                    mass: step.mass,
                    cost: step.cost,
                }
            });
            parts.push(Transport {
                name: part.name,
                cost,
                matches: matches.collect(),
            });
        }
        let distance = self.between(first, second);
        (Explanation { distance, parts }, lines)
    }
}
