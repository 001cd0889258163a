//! The columns of a model.

use crate::entries::vectorized;
use crate::error::{check_finite, check_length, check_not_nan};
use crate::{Error, Sense, VariableClass, WeightClass};

/// A model's variables and its objective. Each slice has one element for each variable.
#[derive(Clone, Copy, Debug)]
pub struct Variables<'a> {
    /// Whether the objective is minimised or maximised.
    pub sense: Sense,
    /// The objective's coefficients.
    pub costs: &'a [f64],
    /// The lower bounds.
    pub lower: &'a [f64],
    /// The upper bounds.
    pub upper: &'a [f64],
    /// Whether each variable is integer or semi-integer.
    pub integer: &'a [bool],
}

/// What the forms need to know of a variable.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(crate) struct Column {
    pub(crate) class: VariableClass,
    /// The class of its cost in the minimised objective, unless that is zero.
    pub(crate) cost: Option<WeightClass>,
    /// Whether that cost is negative.
    pub(crate) gains: bool,
    /// Whether its bounds are equal.
    pub(crate) fixed: bool,
}

impl Variables<'_> {
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_length("lower", self.lower.len(), self.costs.len())?;
        check_length("upper", self.upper.len(), self.costs.len())?;
        check_length("integer", self.integer.len(), self.costs.len())?;
        check_finite("costs", self.costs)?;
        check_not_nan("lower", self.lower)?;
        check_not_nan("upper", self.upper)
    }

    pub(crate) fn columns(&self) -> Vec<Column> {
        let sign = self.sense.sign();
        let column = |cost: f64, lower: f64, upper: f64, integer: bool| Column {
            class: VariableClass::of(integer, lower, upper),
            cost: WeightClass::of(sign * cost),
            gains: sign * cost < 0.0,
            fixed: lower == upper,
        };
        let mut columns = vec![column(0.0, 0.0, 0.0, false); self.costs.len()];
        let given = (self.costs.iter().zip(self.integer)).zip(self.lower.iter().zip(self.upper));
        vectorized(
            #[inline(always)]
            || {
                for (slot, ((&cost, &integer), (&lower, &upper))) in columns.iter_mut().zip(given) {
                    *slot = column(cost, lower, upper, integer);
                }
            },
        );
        columns
    }
}
