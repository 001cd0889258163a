//! The invariant metric: the extended metric's two distributions, taken from the standardised
//! model, with grades for how each family's size relates to the model's.

use milp_normal::standard::{Removed, standardize};
use milp_normal::{
    Cells, ColumnKind, Error, Family, Fingerprint, Formulation, InvariantForm, Members, Model,
    RowKind, TermCounts,
};

use crate::Form;
use crate::atom::Atom;
use crate::extended::{ROWS, SHORTNESS, lines, shortness};
use crate::form::Distributions;
use crate::outline::Line;
use crate::part::{ALPHA, BETA, GAMMA, Label, Labelled, Part, Price};

/// The extended metric's labels, with the price of one doubled.
const fn doubling<const N: usize>(labels: &[Label], position: usize) -> [Label; N] {
    let mut labels = *labels.first_chunk::<N>().expect("there are that many");
    labels[position].price = labels[position].price.times(2.0);
    labels
}

/// The place of `weighted` among a constraint's labels, and of `class` among a variable's.
const WEIGHTED: usize = 3;
const CLASS: usize = 0;

/// Classes without scale put fewer weights in class `R`, so the grid tells families apart less
/// well. The labels `weighted` and `class` cost double to make up for that.
const ROW_LABELS: [Label; 5] = doubling(RowKind::LABELS, WEIGHTED);
const COLUMN_LABELS: [Label; 2] = doubling(ColumnKind::LABELS, CLASS);

/// The prices of the grades that the extended metric lacks, as multiples of the one that it has.
const SPREAD: Price = SHORTNESS;
const ROW_SIZE: Price = SHORTNESS.times(3.0);
const REACH: Price = SHORTNESS.times(2.0);
const COLUMN_SIZE: Price = SHORTNESS;

impl Form for InvariantForm {
    fn of(model: &impl Formulation) -> Result<Self, Error> {
        Self::of(model)
    }

    fn with_members(model: &Model) -> Result<(Self, Members, Option<Removed>), Error> {
        let standardized = standardize(model);
        Ok((
            Self::of_standardized(&standardized),
            Self::members(&standardized),
            Some(standardized.removed()),
        ))
    }

    fn fingerprint(&self) -> Fingerprint {
        self.fingerprint()
    }
}

/// The grades are shortness, spread, size and, for constraints, reach. Size and reach are the
/// logarithms of the family's members and of its mean length, to the base `nonzeros + 1`. They tell
/// a constraint for each pair from one for each item, and change little when the model grows or is
/// presolved.
fn atom<K: Labelled>(
    family: &Family<K>,
    cells: Cells,
    [mass, spread, nonzeros]: [f64; 3],
    part: usize,
) -> Atom {
    // Unlike the standard library's, this logarithm gives the same bits on every platform.
    let power = |number: f64| libm::log(number) / libm::log(nonzeros + 1.0);
    let (size, reach) = (power(family.members as f64), power(family.mean_length()));
    let grades = [shortness(family), spread, size, reach];
    Atom::new(cells.into(), family.kind.codes().as_ref(), mass)
        .with_grades(&grades[..InvariantForm::PARTS[part].grades.len()])
}

impl Distributions for InvariantForm {
    const PARTS: &'static [Part] = &[
        Part {
            name: "rows",
            member: "constraint",
            objective: 0.5,
            grid: [ALPHA, BETA],
            labels: &ROW_LABELS,
            grades: &[SHORTNESS, SPREAD, ROW_SIZE, REACH],
        },
        Part {
            name: "columns",
            member: "variable",
            objective: 0.0,
            grid: [ALPHA, GAMMA],
            labels: &COLUMN_LABELS,
            grades: &[SHORTNESS, SPREAD, COLUMN_SIZE],
        },
    ];
    const REVISION: u32 = 1;

    fn objective(&self) -> TermCounts {
        self.objective()
    }

    fn atoms(&self, part: usize) -> Vec<Atom> {
        let nonzeros = self.nonzeros() as f64;
        if part == ROWS {
            let rows = self.rows().iter().zip(self.row_spreads());
            rows.map(|(row, spread)| {
                atom(
                    row,
                    row.kind.terms,
                    [Self::row_mass(row), spread, nonzeros],
                    part,
                )
            })
            .collect()
        } else {
            let columns = self.columns().iter().zip(self.column_spreads());
            columns
                .map(|(column, spread)| {
                    atom(
                        column,
                        column.kind.uses,
                        [Self::column_mass(column), spread, nonzeros],
                        part,
                    )
                })
                .collect()
        }
    }

    fn lines(&self, part: usize) -> Vec<Line> {
        lines(self.rows(), self.columns(), part)
    }
}
