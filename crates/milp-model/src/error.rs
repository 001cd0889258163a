/// Why a [`Model`](crate::Model) could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The objective's constant is NaN or infinite.
    #[error("the objective's constant is not finite")]
    Offset,
    /// This variable has a NaN bound, or a cost that is not finite.
    #[error("variable {0} has a NaN bound or a cost that is not finite")]
    Variable(usize),
    /// This row has a NaN side, or a coefficient that is not finite.
    #[error("row {0} has a NaN side or a coefficient that is not finite")]
    Row(usize),
    /// This special ordered set has a weight that is not finite.
    #[error("special ordered set {0} has a weight that is not finite")]
    Weight(usize),
    /// A variable was used before it was added.
    #[error("variable {0} is used before it is added")]
    UnknownVariable(usize),
    /// A row was given an indicator before it was added.
    #[error("row {0} is used before it is added")]
    UnknownRow(usize),
    /// This row was given two indicators.
    #[error("row {0} has more than one indicator")]
    SecondIndicator(usize),
    /// There are more rows or variables than a 32-bit index can tell apart.
    #[error("the model has too many rows or variables for 32-bit indices")]
    TooLarge,
    /// Two arrays disagree about the size of the model.
    #[error("{array}: the length is {found}, and must be {expected}")]
    Length {
        /// The array with the wrong length.
        array: &'static str,
        /// The length that the other arrays call for.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// The starts of a compressed matrix go wrong at this position.
    #[error("`starts` must rise from 0 to the number of entries, and does not at position {0}")]
    Starts(usize),
    /// The index at this position of a compressed matrix is negative or too large.
    #[error("the index at position {0} of the matrix is out of range")]
    Index(usize),
}

impl ModelError {
    pub(crate) fn check_length(
        array: &'static str,
        found: usize,
        expected: usize,
    ) -> Result<(), Self> {
        if found == expected {
            Ok(())
        } else {
            Err(Self::Length {
                array,
                expected,
                found,
            })
        }
    }
}
