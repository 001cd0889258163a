//! The extended metric: two distributions, of families of constraints and of variables.

use milp_normal::standard::Removed;
use milp_normal::{
    Cells, ColumnKind, Error, ExtendedForm, Family, Fingerprint, Formulation, Members, Model,
    RowKind, TermCounts,
};
use serde_json::json;

use crate::Form;
use crate::atom::Atom;
use crate::form::Distributions;
use crate::outline::{Line, terms};
use crate::part::{ALPHA, BETA, GAMMA, Labelled, Part, Price, ZETA, labels};

/// The place of the constraints among a form's parts. The variables come next.
pub(crate) const ROWS: usize = 0;

/// The paper has no weight for length, so a constraint that changes its length class pays the mean
/// of what a term pays for changing a class.
pub(crate) const LENGTH: Price = Price([0.5, 0.5, 0.0, 0.0]);
pub(crate) const SHORTNESS: Price = Price([1.0, 1.0, 0.0, 0.0]);

labels!(RowKind {
    rhs: 3, GAMMA;
    length: 3, LENGTH;
    signs: 3, ALPHA;
    weighted: 2, ALPHA;
    costed: 3, ZETA;
});

labels!(ColumnKind {
    class: 3, BETA;
    cost: 3, ZETA;
});

impl Form for ExtendedForm {
    fn of(model: &impl Formulation) -> Result<Self, Error> {
        Ok(Self::of(model))
    }

    fn with_members(model: &Model) -> Result<(Self, Members, Option<Removed>), Error> {
        let (form, members) = Self::with_members(model);
        Ok((form, members, None))
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }
}

/// A family's shortness is 1 / √length. It tells 3 from 10, and barely tells 300 from 1000, which
/// is how the instances of one model differ.
pub(crate) fn shortness<K>(family: &Family<K>) -> f64 {
    family.mean_length().sqrt().recip()
}

fn atom<K: Labelled>(family: &Family<K>, cells: Cells) -> Atom {
    Atom::new(cells.into(), family.kind.codes().as_ref(), family.mass())
        .with_grades(&[shortness(family)])
}

impl Distributions for ExtendedForm {
    const PARTS: &'static [Part] = &[
        Part {
            name: "rows",
            member: "constraint",
            objective: 1.0,
            grid: [ALPHA, BETA],
            labels: RowKind::LABELS,
            grades: &[SHORTNESS],
        },
        Part {
            name: "columns",
            member: "variable",
            objective: 0.0,
            grid: [ALPHA, GAMMA],
            labels: ColumnKind::LABELS,
            grades: &[SHORTNESS],
        },
    ];
    const REVISION: u32 = 1;

    fn objective(&self) -> TermCounts {
        self.objective()
    }

    fn atoms(&self, part: usize) -> Vec<Atom> {
        // Roots are taken in lowest terms, so that equivalent forms round alike.
        let form = self.reduced();
        if part == ROWS {
            form.rows()
                .iter()
                .map(|row| atom(row, row.kind.terms))
                .collect()
        } else {
            form.columns()
                .iter()
                .map(|column| atom(column, column.kind.uses))
                .collect()
        }
    }

    fn lines(&self, part: usize) -> Vec<Line> {
        lines(self.rows(), self.columns(), part)
    }
}

/// The families of one part in words.
pub(crate) fn lines(
    rows: &[Family<RowKind>],
    columns: &[Family<ColumnKind>],
    part: usize,
) -> Vec<Line> {
    let row = |row: &Family<RowKind>| {
        Line::new(
            &row.kind,
            ("terms", terms(row.kind.terms.into())),
            row.members,
            Some(row.nonzeros),
        )
    };
    let column = |column: &Family<ColumnKind>| {
        let uses = (column.kind.occurrences())
            .map(|(weight, rhs)| json!({ "weight": weight.to_string(), "rhs": rhs.to_string() }));
        Line::new(
            &column.kind,
            ("uses", uses.collect()),
            column.members,
            Some(column.nonzeros),
        )
    };
    if part == ROWS {
        rows.iter().map(row).collect()
    } else {
        columns.iter().map(column).collect()
    }
}
