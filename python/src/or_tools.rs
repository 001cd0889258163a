//! OR-Tools' `MPModelProto`. To walk it in Python takes twice as long as to have it write a file.

use milpdist::Model;
use milpdist::io::{ModelBuilder, RowKind, Sense, SosKind, VariableKind};
use prost::Message;
use pyo3::PyResult;

use crate::error::{ModelError, UnsupportedError, text};

/// The fields that describe a linear model, under their numbers in `linear_solver.proto`.
#[derive(Message)]
struct Proto {
    #[prost(bool, tag = "1")]
    maximize: bool,
    #[prost(double, tag = "2")]
    offset: f64,
    #[prost(message, repeated, tag = "3")]
    variables: Vec<Variable>,
    #[prost(message, repeated, tag = "4")]
    constraints: Vec<Constraint>,
    #[prost(bytes, tag = "5")]
    name: Vec<u8>,
    #[prost(message, repeated, tag = "7")]
    general_constraints: Vec<General>,
    /// Its encoding, which is empty if it has no term.
    #[prost(bytes, tag = "8")]
    quadratic_objective: Vec<u8>,
}

#[derive(Message)]
struct Variable {
    #[prost(double, optional, tag = "1")]
    lower: Option<f64>,
    #[prost(double, optional, tag = "2")]
    upper: Option<f64>,
    #[prost(double, tag = "3")]
    cost: f64,
    #[prost(bool, tag = "4")]
    is_integer: bool,
    #[prost(bytes, tag = "5")]
    name: Vec<u8>,
}

#[derive(Message)]
struct Constraint {
    #[prost(double, optional, tag = "2")]
    lower: Option<f64>,
    #[prost(double, optional, tag = "3")]
    upper: Option<f64>,
    #[prost(bytes, tag = "4")]
    name: Vec<u8>,
    #[prost(bool, tag = "5")]
    is_lazy: bool,
    #[prost(uint32, repeated, tag = "6")]
    columns: Vec<u32>,
    #[prost(double, repeated, tag = "7")]
    values: Vec<f64>,
}

/// One that is neither of these is not linear.
#[derive(Message)]
struct General {
    #[prost(bytes, tag = "1")]
    name: Vec<u8>,
    #[prost(message, optional, tag = "2")]
    indicator: Option<Indicator>,
    #[prost(message, optional, tag = "3")]
    set: Option<Set>,
}

#[derive(Message)]
struct Indicator {
    #[prost(uint32, tag = "1")]
    column: u32,
    #[prost(bool, tag = "2")]
    active: bool,
    #[prost(message, required, tag = "3")]
    constraint: Constraint,
}

#[derive(Message)]
struct Set {
    #[prost(bool, tag = "1")]
    is_of_order_two: bool,
    #[prost(uint32, repeated, tag = "2")]
    columns: Vec<u32>,
    /// With none, the members are in the order given.
    #[prost(double, repeated, tag = "3")]
    weights: Vec<f64>,
}

pub fn model(encoded: &[u8]) -> PyResult<Model> {
    let not_linear =
        |what| UnsupportedError::new_err(format!("the model is not linear: it has {what}"));
    let proto = Proto::decode(encoded).map_err(|error| ModelError::new_err(text(error)))?;
    if !proto.quadratic_objective.is_empty() {
        return Err(not_linear("a quadratic objective"));
    }
    let mut builder = ModelBuilder::new(proto.name);
    builder.set_offset(proto.offset);
    if proto.maximize {
        builder.set_sense(Sense::Maximize);
    }
    for variable in proto.variables {
        let kind = if variable.is_integer {
            VariableKind::Integer
        } else {
            VariableKind::Continuous
        };
        let (lower, upper) = interval(variable.lower, variable.upper);
        builder.add_variable(variable.name, kind, lower, upper, variable.cost);
    }
    for constraint in proto.constraints {
        add_row(&mut builder, constraint)?;
    }
    for General {
        name,
        indicator,
        set,
    } in proto.general_constraints
    {
        if let Some(Indicator {
            column,
            active,
            mut constraint,
        }) = indicator
        {
            if !name.is_empty() {
                constraint.name = name;
            }
            let row = add_row(&mut builder, constraint)?;
            builder.add_indicator(row, column as usize, active);
        } else if let Some(mut set) = set {
            if set.weights.is_empty() {
                set.weights
                    .extend((1..).take(set.columns.len()).map(f64::from));
            }
            let kind = if set.is_of_order_two {
                SosKind::Two
            } else {
                SosKind::One
            };
            builder.add_sos(name, kind, terms(set.columns, set.weights)?);
        } else {
            return Err(not_linear(
                "general constraints other than indicators and special ordered sets",
            ));
        }
    }
    builder
        .build()
        .map_err(|error| ModelError::new_err(text(error)))
}

fn add_row(builder: &mut ModelBuilder, row: Constraint) -> PyResult<usize> {
    let kind = if row.is_lazy {
        RowKind::Lazy
    } else {
        RowKind::Ordinary
    };
    let (lower, upper) = interval(row.lower, row.upper);
    Ok(builder.add_row_of_kind(
        kind,
        row.name,
        lower,
        upper,
        terms(row.columns, row.values)?,
    ))
}

fn interval(lower: Option<f64>, upper: Option<f64>) -> (f64, f64) {
    (
        lower.unwrap_or(f64::NEG_INFINITY),
        upper.unwrap_or(f64::INFINITY),
    )
}

fn terms(columns: Vec<u32>, values: Vec<f64>) -> PyResult<impl Iterator<Item = (usize, f64)>> {
    if columns.len() != values.len() {
        return Err(ModelError::new_err(
            "a constraint has unequal numbers of variables and coefficients",
        ));
    }
    Ok(columns
        .into_iter()
        .map(|column| column as usize)
        .zip(values))
}
