//! The templates or families that two forms do not have alike.

use std::collections::HashMap;
use std::fmt;

use milp_metric::{Line, Outline};
use serde::Serialize;

use crate::glossary::{Gloss, Glossary};

/// A template or family of which two models have different numbers. It displays as
/// `8 → 7 rows capacity[*] (knapsack)`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// What its members have in common, in words.
    pub template: String,
    /// Its members in the first model, if it has any.
    pub a: Option<Gloss>,
    /// Its members in the second.
    pub b: Option<Gloss>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = [&self.a, &self.b].map(|side| side.as_ref().map_or(0, |gloss| gloss.members));
        let mut sides = self.a.iter().chain(&self.b);
        let Some(first) = sides.next() else {
            return Ok(());
        };
        write!(f, "{a} → {b} {}s", first.noun)?;
        let other = sides.next().filter(|other| other.names != first.names);
        let names = [first]
            .into_iter()
            .chain(other)
            .filter(|gloss| !gloss.names.is_empty());
        for (gloss, before) in names.zip([" ", " → "]) {
            write!(f, "{before}{}", gloss.names.join(", "))?;
        }
        match first
            .word
            .filter(|_| self.b.as_ref().is_none_or(|b| b.word == first.word))
        {
            Some(word) => write!(f, " ({word})"),
            None => write!(f, " ({})", self.template),
        }
    }
}

/// A form's outline, and its glossary if it has one.
pub(crate) type Described<'a> = (&'a Outline, Option<&'a Glossary>);

/// The differences in the order of the tables, and in each those that move the most mass first. An
/// equation's two templates make one difference.
pub(crate) fn differences(a: Described<'_>, b: Described<'_>) -> Vec<Difference> {
    let mut all = Vec::new();
    for table in 0..a.0.tables.len() {
        let (mut found, mut places) = (Vec::<(f64, Difference)>::new(), HashMap::new());
        for (is_first, (outline, glossary)) in [(true, a), (false, b)] {
            let member = outline.tables[table].member;
            for (place, line) in outline.tables[table].lines.iter().enumerate() {
                let gloss = glossary.and_then(|glossary| glossary.get(table, place));
                let gloss = Some(gloss.cloned().unwrap_or_else(|| unnamed(line, member)));
                let place = *places.entry(&line.fields).or_insert(found.len());
                if place == found.len() {
                    found.push((
                        0.0,
                        Difference {
                            template: line.kind.clone(),
                            a: None,
                            b: None,
                        },
                    ));
                }
                match (is_first, &mut found[place]) {
                    (true, (moved, difference)) => (*moved, difference.a) = (line.share, gloss),
                    (false, (moved, difference)) => {
                        (*moved, difference.b) = ((*moved - line.share).abs(), gloss)
                    }
                }
            }
        }
        let members = |side: &Option<Gloss>| side.as_ref().map(|gloss| gloss.members);
        found.retain(|(_, difference)| members(&difference.a) != members(&difference.b));
        found.sort_by(|x, y| y.0.total_cmp(&x.0));
        all.extend(found.into_iter().map(|(_, difference)| difference));
    }
    let mut seen = std::collections::HashSet::new();
    all.retain(|difference| seen.insert(difference.to_string()));
    all
}

fn unnamed(line: &Line, noun: &'static str) -> Gloss {
    Gloss {
        members: line.count as usize,
        noun,
        names: Vec::new(),
        word: None,
    }
}
