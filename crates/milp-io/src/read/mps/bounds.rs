//! The `BOUNDS` section.

use milp_model::{VariableKind, bound};

use super::batch::BOUND_NAME;
use super::grammar::{self, BoundCode};
use super::record::Record;
use super::{FirstSet, Parser};
use crate::read::name::Name;
use crate::read::number::number;
use crate::read::warning::WarningKind;
use crate::read::{Cause, Result};

#[derive(Default)]
pub(super) struct Bounds {
    /// What each column has been given. It grows when needed.
    given: Vec<Given>,
    /// The columns that were given a negative upper bound, and on which line.
    negative: Vec<(usize, u64)>,
    set: FirstSet,
}

#[derive(Clone, Copy, Default)]
struct Given {
    lower: bool,
    upper: bool,
    negative_upper: bool,
    partial: bool,
}

/// The parts of a record.
struct Bound {
    code: BoundCode,
    /// Whether a set's name stands between the code and the column.
    has_set: bool,
    value: Option<f64>,
}

impl Bound {
    #[inline(always)]
    fn set<'a>(&self, record: &Record<'a>) -> Name<'a> {
        if self.has_set {
            record.name(1)
        } else {
            Name::default()
        }
    }

    #[inline(always)]
    fn column<'a>(&self, record: &Record<'a>) -> Name<'a> {
        record.name(1 + usize::from(self.has_set))
    }
}

impl BoundCode {
    fn needs_value(self) -> bool {
        matches!(
            self,
            Self::Upper
                | Self::Lower
                | Self::Fixed
                | Self::LowerInteger
                | Self::UpperInteger
                | Self::PartialInteger
        )
    }
}

impl Parser {
    #[inline(always)]
    pub(super) fn bound_record(&mut self, record: &Record) -> Result<()> {
        let parts = self.split_bound(record)?;
        let column = match record
            .found(BOUND_NAME, BOUND_NAME)
            .filter(|_| parts.has_set)
        {
            Some(column) => column as usize,
            None => {
                let name = parts.column(record);
                (self.columns.names.find(name))
                    .ok_or_else(|| Cause::UnknownColumn.about(name.bytes()))?
            }
        };
        let set = parts.set(record);
        if self.bounds.set.admits(set) {
            self.apply_bound(parts.code, column, parts.value);
        } else {
            self.warn(WarningKind::ExtraSet, set.bytes());
        }
        Ok(())
    }

    /// Reads a record that is valid except that its column is unknown, and creates that column.
    pub(super) fn bound_on_new_column(&mut self, record: &Record) -> Result<()> {
        let parts = self.split_bound(record)?;
        let (set, name) = (parts.set(record), parts.column(record));
        // In `UP set 7`, where 7 names a column, it is the value that is missing and not the set.
        let lost_value = set.is_empty()
            && record.len() == 3
            && (self.bounds.set.is_named(name) || self.is_column(record.field(2)));
        if lost_value {
            return Err(Cause::Expected("a value for the bound").about(record.content()));
        }
        if !self.bounds.set.admits(set) {
            self.warn(WarningKind::ExtraSet, set.bytes());
            return Ok(());
        }
        self.warn(WarningKind::ColumnOnlyInBounds, name.bytes());
        self.add_empty_column(name.bytes());
        self.bound_record(record)
    }

    fn is_column(&self, name: &[u8]) -> bool {
        self.columns.names.find(name).is_some()
    }

    /// Splits `code [set] column [value]`.
    #[inline(always)]
    fn split_bound(&self, record: &Record) -> Result<Bound> {
        let expected = |what| Cause::Expected(what).about(record.content());
        let code = grammar::bound_code(record.field(0))
            .ok_or_else(|| expected("UP, LO, FX, FR, MI, PL, BV, LI, UI, SC or SI"))?;
        // A new column's name may start with `$`, so a comment is looked for only after the last
        // field that could be the column.
        let from = if code.needs_value() || self.bounds.set.name() != Some(b"") {
            3
        } else {
            2
        };
        let record = &record.before_comment(from, |name| self.is_column(name));
        let field = |index| record.field(index);
        let (has_set, value) = match record.len() {
            4 => (true, Some(number(field(3))?)),
            3 if code.needs_value() => {
                let value = number(field(2)).map_err(|_| expected("a value for the bound"))?;
                (false, Some(value))
            }
            3 => match self.value_after_column(record.name(1), field(2)) {
                Some(value) => (false, Some(value)),
                None => (true, None),
            },
            2 if !code.needs_value() => (false, None),
            _ => return Err(expected("a bound's type, set, column and value")),
        };
        Ok(Bound {
            code,
            has_set,
            value,
        })
    }

    /// For a code whose value is optional, two fields are either a set and a column, or a column
    /// and a value. Returns that value in the second case.
    #[inline(always)]
    fn value_after_column(&self, first: Name, second: &[u8]) -> Option<f64> {
        let set = self.bounds.set.name();
        if self.bounds.set.is_named(first) || !self.is_column(first.bytes()) {
            return None;
        }
        number(second)
            .ok()
            .filter(|_| set == Some(b"") || !self.is_column(second))
    }

    #[inline(always)]
    fn apply_bound(&mut self, code: BoundCode, column: usize, value: Option<f64>) {
        use BoundCode::*;
        let (model, bounds) = (&mut self.model, &mut self.bounds);
        if bounds.given.len() <= column {
            bounds.given.resize(model.num_columns(), Given::default());
        }
        let given = &mut bounds.given[column];
        let stated = value.map_or(f64::INFINITY, bound);
        let (lower, upper) = match code {
            Upper | UpperInteger | SemiContinuous | SemiInteger => (None, Some(stated)),
            Lower | LowerInteger => (Some(stated), None),
            Fixed => (Some(stated), Some(stated)),
            Free => (Some(f64::NEG_INFINITY), Some(f64::INFINITY)),
            MinusInfinity => (Some(f64::NEG_INFINITY), None),
            PartialInteger => {
                given.partial = true;
                (None, None)
            }
            PlusInfinity => (None, Some(f64::INFINITY)),
            Binary => (
                Some(model.column_lower[column].max(0.0)),
                Some(model.column_upper[column].min(1.0)),
            ),
        };
        let repeated = (given.lower && lower.is_some()) || (given.upper && upper.is_some());
        if let Some(lower) = lower {
            (model.column_lower[column], given.lower) = (lower, true);
        }
        if let Some(upper) = upper {
            (model.column_upper[column], given.upper) = (upper, true);
        }
        if matches!(
            code,
            Binary | LowerInteger | UpperInteger | SemiInteger | PartialInteger
        ) {
            model.kinds[column].make_integer();
        }
        if stated < 0.0 && matches!(code, Upper | UpperInteger) && !given.negative_upper {
            given.negative_upper = true;
            bounds.negative.push((column, self.line));
        }
        let mut warn = |kind| {
            self.warnings
                .add(kind, self.line, self.columns.names.name(column))
        };
        if matches!(code, SemiContinuous | SemiInteger) {
            model.kinds[column].make_semi();
            if value.is_none() {
                warn(WarningKind::SemiWithoutBound);
            }
        }
        if code == PartialInteger {
            warn(WarningKind::PartialInteger);
        }
        if repeated {
            warn(WarningKind::RepeatedBound);
        }
    }

    /// Applies the defaults that depend on which bounds a column was never given.
    pub(super) fn finish_bounds(&mut self) {
        let (model, given) = (&mut self.model, &mut self.bounds.given);
        given.resize(model.num_columns(), Given::default());
        // An integer column with no bound at all is binary.
        for ((upper, &kind), given) in model.column_upper.iter_mut().zip(&model.kinds).zip(&*given)
        {
            if kind == VariableKind::Integer && !given.lower && !given.upper && !given.partial {
                *upper = 1.0;
            }
        }
        // Xpress omits the lower bound of a semi-continuous column if it is 1. Its files are
        // recognised by the name of their set.
        if self.bounds.set.name() == Some(b"BND00001") {
            for (column, kind) in model.kinds.iter().enumerate() {
                if kind.is_semi() && !given[column].lower {
                    model.column_lower[column] = 1.0;
                }
            }
        }
        for &(column, line) in &self.bounds.negative {
            if !given[column].lower && model.column_upper[column] < 0.0 {
                model.column_lower[column] = f64::NEG_INFINITY;
                let name = self.columns.names.name(column);
                self.warnings
                    .add(WarningKind::NegativeUpperBound, line, name);
            }
        }
    }
}
