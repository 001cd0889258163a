//! The templates or families that two forms do not have alike.

use std::collections::HashSet;
use std::fmt;

use indexmap::IndexMap;
use milp_metric::{Line, Outline, Table};
use serde::Serialize;

use crate::glossary::{Gloss, Glossary};
use crate::text::counted;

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
        write!(f, "{a} → {}", counted(b, first.noun))?;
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
        let mut pairs = IndexMap::<_, Pair>::new();
        for (side, (outline, glossary)) in [a, b].into_iter().enumerate() {
            let Table { member, lines, .. } = &outline.tables[table];
            for (place, line) in lines.iter().enumerate() {
                let pair = pairs.entry(&line.fields).or_default();
                let gloss = glossary.and_then(|glossary| glossary.get(table, place));
                pair.template = &line.kind;
                pair.shares[side] = line.share;
                pair.glosses[side] = Some(gloss.cloned().unwrap_or_else(|| unnamed(line, member)));
                pair.first_rows[side] = glossary
                    .filter(|_| table == 0)
                    .and_then(|it| it.first_rows[place]);
            }
        }
        let members = |side: &Option<Gloss>| side.as_ref().map(|gloss| gloss.members);
        let moved = |pair: &Pair| (pair.shares[0] - pair.shares[1]).abs();
        pairs.retain(|_, pair| members(&pair.glosses[0]) != members(&pair.glosses[1]));
        pairs.sort_by(|_, x, _, y| moved(y).total_cmp(&moved(x)));
        let mut seen = HashSet::new();
        for pair in pairs.into_values() {
            let [a, b] = pair.glosses;
            let difference = Difference {
                template: pair.template.to_owned(),
                a,
                b,
            };
            if seen.insert((pair.first_rows, difference.to_string())) {
                all.push(difference);
            }
        }
    }
    all
}

/// What the two forms have of one template or family.
#[derive(Default)]
struct Pair<'a> {
    template: &'a str,
    shares: [f64; 2],
    glosses: [Option<Gloss>; 2],
    first_rows: [Option<usize>; 2],
}

fn unnamed(line: &Line, noun: &'static str) -> Gloss {
    Gloss {
        members: line.count as usize,
        noun,
        names: Vec::new(),
        word: None,
    }
}
