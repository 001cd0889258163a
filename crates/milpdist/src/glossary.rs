//! A form in its author's terms: the names behind each template, and what the form leaves out.

use std::cmp::Reverse;
use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use milp_eval::RowClass;
use milp_metric::io::{Model, RowKind};
use milp_metric::normal::standard::Removed;
use milp_metric::{AnyForm, Form, Index, Inputs, Progress, WrongKind, normal};
use serde::Serialize;

use crate::load::{Extract, Outcome, Stored};
use crate::patterns::patterns;
use crate::text::counted;

/// The model's own names for the lines of its form. An entry of an index has none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glossary {
    /// One for each line of each table of the form's outline.
    pub tables: Vec<Vec<Gloss>>,
    /// What standardising removed, if the metric standardises.
    pub removed: Option<Removed>,
    /// What else the model has that the metric cannot see, such as `2 SOS sets`.
    pub ignored: Vec<String>,
    /// For each line of the first table, its first row. The two sides of the same equations share
    /// it.
    pub(crate) first_rows: Vec<Option<usize>>,
    /// The glosses of the first table, changed so that each row is in only one.
    distinct_rows: Vec<Gloss>,
}

/// The rows or the variables behind a template or a family. It displays as
/// `8 rows capacity[*] (knapsack)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gloss {
    /// How many they are. An equation is one row, and may stand behind two templates.
    pub members: usize,
    /// `row` or `variable`.
    pub noun: &'static str,
    /// The commonest patterns of their names, with `*` for an index, and `…` if there are more.
    pub names: Vec<String>,
    /// The plain word for such rows, if one fits them all.
    pub word: Option<&'static str>,
}

impl fmt::Display for Gloss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.members, self.noun))?;
        if !self.names.is_empty() {
            write!(f, " {}", self.names.join(", "))?;
        }
        self.word.map_or(Ok(()), |word| write!(f, " ({word})"))
    }
}

impl Glossary {
    /// The form of `model`, and its glossary.
    pub(crate) fn of<F: Form>(model: &Model) -> Result<(F, Self), normal::Error> {
        let (form, classes) =
            rayon::join(|| F::with_members(model), || RowClass::as_written(model));
        let (form, members, removed) = form?;
        let of_rows = |rows: &Vec<usize>| Gloss {
            members: rows.len(),
            noun: "row",
            names: patterns(rows.iter().map(|&row| &**model.row_name(row))),
            word: RowClass::shared_word(rows.iter().map(|&row| classes[row]))
                .filter(|_| rows.iter().all(|&row| model.indicator(row).is_none())),
        };
        let of_columns = |columns: &Vec<usize>| Gloss {
            members: columns.len(),
            noun: "variable",
            names: patterns(columns.iter().map(|&column| &**model.column_name(column))),
            word: None,
        };
        let row_glosses = Vec::from_iter(members.rows.iter().map(of_rows));
        // A row with two sides is in two lists, and counts in the shorter.
        let mut lists = Vec::from_iter(members.rows.iter().zip(&row_glosses));
        lists.sort_by_key(|(rows, _)| rows.len());
        let mut is_counted = vec![false; model.num_rows()];
        let distinct = |(rows, gloss): (&Vec<usize>, &Gloss)| {
            let mut new = rows.clone();
            new.retain(|&row| !std::mem::replace(&mut is_counted[row], true));
            if new.len() == rows.len() {
                gloss.clone()
            } else {
                of_rows(&new)
            }
        };
        let distinct_rows = lists.into_iter().map(distinct).collect();
        let tables = vec![
            row_glosses,
            members.columns.iter().map(of_columns).collect(),
        ];
        let ignored = if removed.is_none() {
            ignored(model)
        } else {
            Vec::new()
        };
        Ok((
            form,
            Self {
                tables,
                removed,
                ignored,
                first_rows: members
                    .rows
                    .iter()
                    .map(|rows| rows.first().copied())
                    .collect(),
                distinct_rows,
            },
        ))
    }

    /// The gloss of a line, unless no row or variable of the model stands behind it.
    pub fn get(&self, table: usize, line: usize) -> Option<&Gloss> {
        self.tables
            .get(table)?
            .get(line)
            .filter(|gloss| gloss.members > 0)
    }

    /// As [`note`](Self::note), unless nothing was left out.
    pub fn omissions(&self) -> Option<String> {
        self.note()
            .filter(|_| self.removed.is_none_or(|removed| !removed.is_empty()))
    }

    /// The glosses of rows and then of variables, the largest first. Each row counts once, and
    /// glosses that read the same are added up.
    pub(crate) fn families(&self) -> Vec<Gloss> {
        let mut families = IndexMap::<_, Gloss>::new();
        let glosses = self.distinct_rows.iter().chain(&self.tables[1]);
        for gloss in glosses.filter(|gloss| gloss.members > 0) {
            (families.entry((gloss.noun, &gloss.names, gloss.word)))
                .and_modify(|family| family.members += gloss.members)
                .or_insert_with(|| gloss.clone());
        }
        let mut families = Vec::from_iter(families.into_values());
        families.sort_by_key(|gloss| (gloss.noun, Reverse(gloss.members)));
        families
    }

    /// What the form leaves out, as a sentence with no full stop.
    pub fn note(&self) -> Option<String> {
        match self.removed {
            Some(removed) => Some(format!("standardising removed {removed}")),
            None if self.ignored.is_empty() => None,
            None => Some(format!("the metric ignores {}", self.ignored.join(", "))),
        }
    }
}

/// What a form of the model as written leaves out, beyond the bounds that every model has.
fn ignored(model: &Model) -> Vec<String> {
    let semi = model.kinds().iter().filter(|kind| kind.is_semi()).count();
    let cuts = model
        .row_kinds()
        .iter()
        .filter(|&&kind| kind == RowKind::UserCut)
        .count();
    let items = [
        (model.sos().len(), "", "SOS set"),
        (semi, "the gap at zero of ", "semi-continuous variable"),
        (cuts, "", "user cut"),
    ];
    let items = items.into_iter().filter(|&(count, ..)| count > 0);
    items
        .map(|(count, before, noun)| format!("{before}{}", counted(count, noun)))
        .collect()
}

/// Takes the form and, from a model, its glossary.
pub(crate) struct GlossedForms<F>(pub PhantomData<F>);

impl<F: Form> Extract<'_> for GlossedForms<F> {
    type Value = (F, Option<Glossary>);

    fn inputs(&self, inputs: Inputs, progress: &dyn Progress) -> Vec<Outcome<Self::Value>> {
        inputs.forms_with(Glossary::of, progress)
    }

    fn model(&self, model: &Model) -> Result<Self::Value, normal::Error> {
        Glossary::of(model).map(|(form, glossary)| (form, Some(glossary)))
    }

    fn form(&self, form: &AnyForm) -> Result<Self::Value, WrongKind> {
        Ok((F::from_any(form)?.clone(), None))
    }

    fn index(&self, index: &Index) -> Stored<Self::Value> {
        let forms = index.forms_or_refusals()?.into_iter();
        Ok(forms.map(|form| Ok((form?, None))).collect())
    }
}
