//! Why a model has no form, and the checks on its arrays.

/// The most distinct templates that a form may have. Comparing two forms takes eight bytes for each
/// pair of their templates, so this keeps any comparison under 1 GB.
pub const MAX_TEMPLATES: usize = 10_000;

/// Why a model has no normal form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two arrays disagree about the size of the model.
    #[error("`{array}` has {found} elements where {expected} are needed")]
    Length {
        /// The array with the wrong length.
        array: &'static str,
        /// The length that the other arrays call for.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// The starts of a compressed matrix do not rise from 0 to the number of entries.
    #[error(
        "`starts` must rise from 0 to the number of entries, and does not at position {position}"
    )]
    Starts {
        /// The first wrong place in `starts`.
        position: usize,
    },
    /// An entry or an indicator names a row or column that does not exist.
    #[error("the index at position {position} of `{array}` is not in 0..{limit}")]
    OutOfRange {
        /// The array that holds the index.
        array: &'static str,
        /// Its place in that array.
        position: usize,
        /// The number of rows or columns.
        limit: usize,
    },
    /// A number is NaN, or a cost or weight is infinite.
    #[error(
        "the number at position {position} of `{array}` is not valid: NaN, or an infinite cost or weight"
    )]
    Number {
        /// The array that holds the number.
        array: &'static str,
        /// Its place in that array.
        position: usize,
    },
    /// The model has more than [`MAX_TEMPLATES`] distinct templates.
    #[error("the model has more than {MAX_TEMPLATES} distinct templates, which is the limit")]
    TooManyTemplates,
    /// A template has no terms, or its repeats add up to more than `u64::MAX`.
    #[error("a template has no terms, or too many repeats to count")]
    InvalidTemplate,
    /// The job needs the matrix, and a [`RowStream`](crate::RowStream) keeps none.
    #[error("this needs the whole matrix, and a row stream keeps none; use a model or a view")]
    NoMatrix,
    /// A view's arrays make no valid [`Model`](crate::Model).
    #[error(transparent)]
    Model(#[from] milp_model::ModelError),
}

pub(crate) fn check_length(
    array: &'static str,
    found: usize,
    expected: usize,
) -> Result<(), Error> {
    if found == expected {
        Ok(())
    } else {
        Err(Error::Length {
            array,
            expected,
            found,
        })
    }
}

/// Costs and weights must be finite.
pub(crate) fn check_finite(array: &'static str, numbers: &[f64]) -> Result<(), Error> {
    check_numbers(array, numbers, f64::is_finite)
}

/// Sides and bounds may be infinite.
pub(crate) fn check_not_nan(array: &'static str, numbers: &[f64]) -> Result<(), Error> {
    check_numbers(array, numbers, |number| !number.is_nan())
}

fn check_numbers(
    array: &'static str,
    numbers: &[f64],
    valid: impl Fn(f64) -> bool,
) -> Result<(), Error> {
    // The compiler vectorises a fold, which has no early exit. The search runs only on a failure.
    if numbers
        .iter()
        .fold(true, |all, &number| all & valid(number))
    {
        return Ok(());
    }
    let position = numbers.iter().take_while(|&&number| valid(number)).count();
    Err(Error::Number { array, position })
}
