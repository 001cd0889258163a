//! Building a model in code.

use crate::{
    Indicator, Lanes, Model, ModelError, Order, Parts, Repeat, RowKind, Sense, Sos, SosKind,
    VariableKind,
};

/// Builds a [`Model`] a variable and a row at a time.
///
/// No step fails: [`build`](Self::build) reports the first mistake. As in a file, a bound or side
/// of 10²⁰ or more in size is infinite.
///
/// ```
/// use milp_model::{ModelBuilder, Sense, VariableKind};
///
/// let mut builder = ModelBuilder::new("knapsack");
/// builder.set_sense(Sense::Maximize);
/// let tent = builder.add_variable("tent", VariableKind::Integer, 0.0, 1.0, 5.0);
/// let stove = builder.add_variable("stove", VariableKind::Integer, 0.0, 1.0, 3.0);
/// builder.add_row("weight", f64::NEG_INFINITY, 6.0, [(tent, 4.0), (stove, 3.0)]);
/// let model = builder.build()?;
/// assert_eq!(model.matrix().values(), [4.0, 3.0]);
/// # Ok::<(), milp_model::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ModelBuilder {
    model: Parts,
    rows: Lanes,
    error: Option<ModelError>,
}

impl ModelBuilder {
    /// Starts an empty minimisation.
    pub fn new(name: impl AsRef<[u8]>) -> Self {
        let model = Parts {
            name: name.as_ref().to_vec(),
            ..Parts::default()
        };
        Self {
            model,
            rows: Lanes::new(Order::Rows),
            error: None,
        }
    }

    /// Sets whether to minimise or maximise.
    pub fn set_sense(&mut self, sense: Sense) {
        self.model.sense = sense;
    }

    /// Names the objective.
    pub fn set_objective_name(&mut self, name: impl AsRef<[u8]>) {
        self.model.objective_name = name.as_ref().to_vec();
    }

    /// Sets the objective's constant term.
    pub fn set_offset(&mut self, offset: f64) {
        self.require(offset.is_finite(), ModelError::Offset);
        self.model.offset = offset;
    }

    /// Adds a variable, and returns its column.
    pub fn add_variable(
        &mut self,
        name: impl AsRef<[u8]>,
        kind: VariableKind,
        lower: f64,
        upper: f64,
        cost: f64,
    ) -> usize {
        let column = self.model.num_columns();
        let valid = !lower.is_nan() && !upper.is_nan() && cost.is_finite();
        self.require(valid, ModelError::Variable(column));
        self.model.column_names.push(name.as_ref());
        self.model.push_column(kind, lower, upper, cost);
        column
    }

    /// Adds the constraint `lower ≤ terms ≤ upper`, and returns its row.
    ///
    /// A term is a column and its coefficient. Repeated columns are summed, and zeros are dropped.
    pub fn add_row(
        &mut self,
        name: impl AsRef<[u8]>,
        lower: f64,
        upper: f64,
        terms: impl IntoIterator<Item = (usize, f64)>,
    ) -> usize {
        self.add_row_of_kind(RowKind::Ordinary, name, lower, upper, terms)
    }

    /// As [`add_row`](Self::add_row), for a lazy constraint or a user cut too.
    pub fn add_row_of_kind(
        &mut self,
        kind: RowKind,
        name: impl AsRef<[u8]>,
        lower: f64,
        upper: f64,
        terms: impl IntoIterator<Item = (usize, f64)>,
    ) -> usize {
        let row = self.model.num_rows();
        for (column, value) in terms {
            self.require(value.is_finite(), ModelError::Row(row));
            if self.require_variable(column) {
                self.rows.push(column as u32, value);
            }
        }
        let overflowed = matches!(self.rows.close(), Repeat::Overflowed(_));
        self.require(
            !overflowed && !lower.is_nan() && !upper.is_nan(),
            ModelError::Row(row),
        );
        self.model.row_names.push(name.as_ref());
        self.model.push_row(kind, lower, upper);
        row
    }

    /// Makes `row` hold only when the variable `column` is 1 (if `active`) or 0 (if not).
    pub fn add_indicator(&mut self, row: usize, column: usize, active: bool) {
        self.require(row < self.model.num_rows(), ModelError::UnknownRow(row));
        self.require_variable(column);
        self.model.indicators.push(Indicator {
            row,
            column,
            active,
        });
    }

    /// Adds a special ordered set. A member is a column and its weight.
    pub fn add_sos(
        &mut self,
        name: impl AsRef<[u8]>,
        kind: SosKind,
        members: impl IntoIterator<Item = (usize, f64)>,
    ) {
        let members: Vec<_> = members.into_iter().collect();
        for &(column, weight) in &members {
            self.require_variable(column);
            self.require(weight.is_finite(), ModelError::Weight(self.model.sos.len()));
        }
        self.model.sos.push(Sos {
            name: name.as_ref().to_vec(),
            kind,
            members,
        });
    }

    /// The model, with its matrix by rows, or the first mistake made in building it.
    pub fn build(self) -> Result<Model, ModelError> {
        let Self {
            mut model,
            rows,
            error,
        } = self;
        if let Some(error) = error {
            return Err(error);
        }
        model.matrix = rows.finish(model.num_columns());
        Model::new(model)
    }

    #[inline]
    fn require(&mut self, condition: bool, error: ModelError) -> bool {
        if !condition {
            self.error.get_or_insert(error);
        }
        condition
    }

    #[inline]
    fn require_variable(&mut self, column: usize) -> bool {
        self.require(
            column < self.model.num_columns(),
            ModelError::UnknownVariable(column),
        )
    }
}
