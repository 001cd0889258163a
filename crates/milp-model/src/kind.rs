//! The kinds of objective, variable, row and side condition.

/// Whether the objective is to be made small or large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sense {
    /// Smaller is better.
    #[default]
    Minimize,
    /// Larger is better.
    Maximize,
}

impl Sense {
    /// The factor that turns the objective into a minimisation.
    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Self::Minimize => 1.0,
            Self::Maximize => -1.0,
        }
    }
}

/// The values that a variable may take. A binary variable is an integer one within `[0, 1]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VariableKind {
    /// Any number within its bounds.
    #[default]
    Continuous,
    /// Any integer within its bounds.
    Integer,
    /// Zero, or any number within its bounds.
    SemiContinuous,
    /// Zero, or any integer within its bounds.
    SemiInteger,
}

impl VariableKind {
    /// Whether this is [`Integer`](Self::Integer) or [`SemiInteger`](Self::SemiInteger).
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer | Self::SemiInteger)
    }

    /// Whether zero is allowed besides the values within the bounds.
    #[inline]
    pub fn is_semi(self) -> bool {
        matches!(self, Self::SemiContinuous | Self::SemiInteger)
    }

    /// Allows only integers, and keeps whether zero is allowed besides.
    pub fn make_integer(&mut self) {
        *self = if self.is_semi() {
            Self::SemiInteger
        } else {
            Self::Integer
        };
    }

    /// Allows zero besides the values within the bounds.
    pub fn make_semi(&mut self) {
        *self = if self.is_integer() {
            Self::SemiInteger
        } else {
            Self::SemiContinuous
        };
    }
}

/// The part that a row plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RowKind {
    /// A constraint.
    #[default]
    Ordinary,
    /// A constraint that a solver may leave out until it is violated.
    Lazy,
    /// An inequality that the constraints imply. It is a hint to the solver, and not a constraint
    /// of the model.
    UserCut,
}

/// Makes a row conditional on a binary variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Indicator {
    /// The conditional row.
    pub row: usize,
    /// The variable that switches it.
    pub column: usize,
    /// True if the row holds when the variable is 1, and false if when it is 0.
    pub active: bool,
}

/// The rule of a special ordered set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SosKind {
    /// At most one member is not zero.
    One,
    /// At most two members are not zero, and they are neighbours by weight.
    Two,
}

/// A special ordered set.
#[derive(Clone, Debug, PartialEq)]
pub struct Sos {
    /// Its name, which may be empty.
    pub name: Vec<u8>,
    /// Its rule.
    pub kind: SosKind,
    /// The column and the weight of each member.
    pub members: Vec<(usize, f64)>,
}
