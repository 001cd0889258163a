//! The points at which other readers might build a different model.

use std::fmt;

use super::error::excerpt;

/// A doubtful point in a file, and the reading that was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The sense was taken from a `*SENSE:Maximize` comment, as PuLP writes it.
    SenseFromComment,
    /// An `N` row other than the objective was dropped.
    ExtraFreeRow,
    /// The file has several objectives, and the first was kept.
    SeveralObjectives,
    /// An MPS entry stood twice, and the values were summed.
    RepeatedEntry,
    /// The records of an MPS column were not all together, and the parts were merged.
    ResumedColumn,
    /// A range on the objective was ignored.
    RangeOnObjective,
    /// A second set of right-hand sides, ranges or bounds was ignored.
    ExtraSet,
    /// A right-hand side or range stood twice, and the last was kept.
    RepeatedSide,
    /// `INTORG` had no `INTEND`, and ran to the end of its section.
    UnclosedMarker,
    /// A negative upper bound came with no lower bound, which became minus infinity.
    NegativeUpperBound,
    /// An MPS bound was set twice, and the records were applied in order.
    RepeatedBound,
    /// A column first stood in `BOUNDS`, and was created.
    ColumnOnlyInBounds,
    /// An MPS line in `COLUMNS` had a name and no entry, and was taken for an empty column.
    NameWithoutEntries,
    /// A variable first stood in an LP list such as `General`, and was created.
    VariableOnlyInList,
    /// A semi-continuous bound had no value, and was taken as infinite.
    SemiWithoutBound,
    /// A constant stood among the terms of an LP row, and was moved across.
    ConstantAmongTerms,
    /// Two LP rows have one label, and both were kept.
    RepeatedLabel,
    /// An LP variable's lower bound is above its upper bound, and both were kept.
    CrossedBounds,
    /// A variable under `Integer` had no upper bound, and was left without one.
    UnboundedInteger,
    /// A word in an LP list is both a keyword and a variable, and was read as the variable.
    KeywordAsVariable,
    /// An LP name has unbalanced brackets, as when `z(a-b)` is read as `z(a` minus `b)`.
    UnbalancedBrackets,
    /// Text after `ENDATA` or `End` was ignored.
    TextAfterEnd,
    /// An LP word such as `north-east` was read as a sum, though it might be one name.
    NameAsSum,
    /// An LP word such as `north-east` was read as one name, though it might be arithmetic.
    SumAsName,
    /// A line after a row such as `5 >= x + y` was read as a row of its own.
    LineAsNewRow,
    /// A line after a row such as `5 >= x + y` was read as the rest of a two-sided row.
    LineAsSameRow,
    /// `x Free` came straight after an upper bound on `x`, as Cbc writes it, and left that bound.
    FreeAfterUpperBound,
    /// A variable that Xpress makes an integer only up to a limit was read as an integer.
    PartialInteger,
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SenseFromComment => "maximising, as a comment says; most solvers would minimise",
            Self::ExtraFreeRow => "dropped an N row that is not the objective",
            Self::SeveralObjectives => "kept only the first of several objectives",
            Self::RepeatedEntry => "summed a repeated entry",
            Self::ResumedColumn => "merged the parts of a column that is taken up again",
            Self::RangeOnObjective => "ignored a range on the objective",
            Self::ExtraSet => "ignored a set after the first",
            Self::RepeatedSide => "kept the last of a row's right-hand sides or ranges",
            Self::UnclosedMarker => "INTORG has no INTEND, so it runs to the end of COLUMNS",
            Self::NegativeUpperBound => "a negative upper bound alone makes the lower bound -inf",
            Self::RepeatedBound => "a bound is set twice, so the records apply in order",
            Self::ColumnOnlyInBounds => "created a column that is not in COLUMNS",
            Self::NameWithoutEntries => "took a name alone on its line for an empty column",
            Self::VariableOnlyInList => "created a variable that is only in a list",
            Self::SemiWithoutBound => "a semi-continuous bound has no value, so it is infinite",
            Self::ConstantAmongTerms => "moved a constant to the right-hand side",
            Self::RepeatedLabel => "kept rows that share a label",
            Self::CrossedBounds => "a lower bound is above its upper bound",
            Self::UnboundedInteger => "an Integer variable has no upper bound; CPLEX would use 1",
            Self::KeywordAsVariable => "read a keyword as the variable of that name",
            Self::UnbalancedBrackets => "a name has unbalanced brackets; an operator may split it",
            Self::TextAfterEnd => "ignored text after the end of the model",
            Self::NameAsSum => "read as arithmetic, but it may be one name; if so, give it a bound",
            Self::SumAsName => "read as one name, but it may be arithmetic; if so, add blanks",
            Self::LineAsNewRow => "read as a new row; indent it if it goes on from the line before",
            Self::LineAsSameRow => {
                "read as the rest of the row before; label it if it is a new row"
            }
            Self::FreeAfterUpperBound => "kept the upper bound before `Free`, as Cbc does",
            Self::PartialInteger => "read a partial integer as an integer, above its limit too",
        })
    }
}

/// Every occurrence of one [`WarningKind`] in a file. It prints as one short line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What was doubtful.
    pub kind: WarningKind,
    /// How often it was.
    pub count: u64,
    /// The line of the first occurrence, counted from 1.
    pub line: u64,
    /// The start of the text of the first occurrence, with control characters escaped.
    pub text: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.kind)?;
        if !self.text.is_empty() {
            write!(f, ": `{}`", self.text)?;
        }
        if self.count > 1 {
            write!(f, " (and {} more)", self.count - 1)?;
        }
        Ok(())
    }
}

/// Counts warnings by kind.
#[derive(Default)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    #[cold]
    pub fn add(&mut self, kind: WarningKind, line: u64, text: &[u8]) {
        match self.0.iter_mut().find(|warning| warning.kind == kind) {
            Some(warning) => warning.count += 1,
            None => self.0.push(Warning {
                kind,
                count: 1,
                line,
                text: excerpt(text),
            }),
        }
    }

    pub fn finish(mut self) -> Vec<Warning> {
        self.0.sort_by_key(|warning| warning.line);
        self.0
    }
}
