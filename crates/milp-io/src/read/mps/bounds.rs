//! The `BOUNDS` section.

use milp_model::{VariableKind, bound};

use super::batch::BOUND_NAME;
use super::grammar::{self, BoundCode};
use super::record::Record;
use super::{FirstSet, Parser};
use crate::read::name_table::same;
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
struct Bound<'a> {
    code: BoundCode,
    set: &'a [u8],
    column: &'a [u8],
    value: Option<f64>,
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
        let Bound {
            code,
            set,
            column: name,
            value,
        } = self.split_bound(record)?;
        let column = match record
            .found(BOUND_NAME, BOUND_NAME)
            .filter(|_| !set.is_empty())
        {
            Some(column) => column as usize,
            None => self
                .columns
                .names
                .find(name)
                .ok_or_else(|| Cause::UnknownColumn.about(name))?,
        };
        if self.bounds.set.admits(set) {
            self.apply_bound(code, column, value);
        } else {
            self.warn(WarningKind::ExtraSet, set);
        }
        Ok(())
    }

    /// Reads a record whose one fault is that its column is unknown.
    pub(super) fn bound_on_new_column(&mut self, record: &Record) -> Result<()> {
        let Bound {
            set, column: name, ..
        } = self.split_bound(record)?;
        // `UP set 7`, where 7 is a column, has lost its value and not its set.
        let lost_value = set.is_empty()
            && record.len() == 3
            && (self.bounds.set.name.as_deref() == Some(name) || self.is_column(record.field(2)));
        if lost_value {
            return Err(Cause::Expected("a value for the bound").about(record.content()));
        }
        if !self.bounds.set.admits(set) {
            self.warn(WarningKind::ExtraSet, set);
            return Ok(());
        }
        self.warn(WarningKind::ColumnOnlyInBounds, name);
        self.add_empty_column(name);
        self.bound_record(record)
    }

    fn is_column(&self, name: &[u8]) -> bool {
        self.columns.names.find(name).is_some()
    }

    /// Splits `code [set] column [value]`.
    #[inline(always)]
    fn split_bound<'a>(&self, record: &Record<'a>) -> Result<Bound<'a>> {
        let expected = |what| Cause::Expected(what).about(record.content());
        let code = grammar::bound_code(record.field(0))
            .ok_or_else(|| expected("UP, LO, FX, FR, MI, PL, BV, LI, UI, SC or SI"))?;
        // The last field that could be the column is no comment, even if the column is new.
        let from = if code.needs_value() || self.bounds.set.name.as_deref() != Some(b"") {
            3
        } else {
            2
        };
        let record = &record.before_comment(from, |name| self.is_column(name));
        let field = |index| record.field(index);
        let (set, column, value) = match record.len() {
            4 => (field(1), field(2), Some(number(field(3))?)),
            3 if code.needs_value() => {
                let value = number(field(2)).map_err(|_| expected("a value for the bound"))?;
                (&b""[..], field(1), Some(value))
            }
            3 => match self.value_after_column(field(1), field(2)) {
                Some(value) => (&b""[..], field(1), Some(value)),
                None => (field(1), field(2), None),
            },
            2 if !code.needs_value() => (&b""[..], field(1), None),
            _ => return Err(expected("a bound's type, set, column and value")),
        };
        Ok(Bound {
            code,
            set,
            column,
            value,
        })
    }

    /// Where the value is optional, two fields are a set and a column, or a column and this value.
    #[inline]
    fn value_after_column(&self, first: &[u8], second: &[u8]) -> Option<f64> {
        let set = self.bounds.set.name.as_deref();
        if set.is_some_and(|set| same(set, first)) || !self.is_column(first) {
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

    /// Applies the two defaults that depend on which records never came.
    pub(super) fn finish_bounds(&mut self) {
        let (model, given) = (&mut self.model, &mut self.bounds.given);
        given.resize(model.num_columns(), Given::default());
        for ((upper, &kind), given) in model.column_upper.iter_mut().zip(&model.kinds).zip(&*given)
        {
            if kind == VariableKind::Integer && !given.lower && !given.upper && !given.partial {
                *upper = 1.0;
            }
        }
        // Xpress, known by the name of its set, leaves out a threshold of 1.
        if self.bounds.set.name.as_deref() == Some(b"BND00001") {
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
