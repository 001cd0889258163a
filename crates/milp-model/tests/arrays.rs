//! A model from arrays equals the one built by rows, and arrays that disagree are refused.

use milp_model::{
    Indicator, Lanes, Matrix, Model, ModelBuilder, ModelError, Order, Parts, Sos, SosKind,
    VariableKind,
};

fn columns(starts: &[i64], rows: &[i64], values: &[f64]) -> Result<Matrix, ModelError> {
    Matrix::new(Order::Columns, 2, starts, rows, values)
}

fn valid() -> Parts {
    Parts {
        offset: 4.0,
        costs: vec![1.0, 0.0],
        column_lower: vec![0.0, -1e20],
        column_upper: vec![1e30, 1.0],
        kinds: vec![VariableKind::Continuous, VariableKind::Integer],
        row_lower: vec![-1e25, 1.0],
        row_upper: vec![4.0, 1.0],
        matrix: columns(&[0, 2, 5], &[1, 0, 0, 1, 0], &[0.0, 3.0, 2.0, 6.0, 5.0]).unwrap(),
        ..Parts::default()
    }
}

#[test]
fn arrays_give_the_model_that_rows_give() {
    let mut builder = ModelBuilder::new("");
    builder.set_offset(4.0);
    builder.add_variable("", VariableKind::Continuous, 0.0, f64::INFINITY, 1.0);
    builder.add_variable("", VariableKind::Integer, f64::NEG_INFINITY, 1.0, 0.0);
    builder.add_row("", f64::NEG_INFINITY, 4.0, [(0, 3.0), (1, 7.0)]);
    builder.add_row("", 1.0, 1.0, [(1, 6.0)]);
    let model = Model::new(valid()).unwrap();
    assert_eq!(model, builder.build().unwrap());
    assert_eq!(model.num_nonzeros(), 3);
    assert_eq!(Model::new(model.clone().into_parts()), Ok(model));
}

#[test]
fn each_broken_array_is_named() {
    let refusal = |change: &dyn Fn(&mut Parts)| {
        let mut parts = valid();
        change(&mut parts);
        Model::new(parts).unwrap_err()
    };
    let length = |array, found| ModelError::Length {
        array,
        expected: 2,
        found,
    };
    let indicator = |row, column| Indicator {
        row,
        column,
        active: true,
    };
    let set = |member| Sos {
        name: Vec::new(),
        kind: SosKind::One,
        members: vec![member],
    };
    assert_eq!(refusal(&|p| p.kinds.clear()), length("kinds", 0));
    assert_eq!(refusal(&|p| p.row_upper.push(0.0)), length("row_upper", 3));
    assert_eq!(refusal(&|p| p.row_names.push(b"r")), length("row_names", 1));
    assert_eq!(
        refusal(&|p| p.matrix = Matrix::default()),
        length("the matrix's rows", 0)
    );
    assert_eq!(refusal(&|p| p.offset = f64::NAN), ModelError::Offset);
    assert_eq!(
        refusal(&|p| p.costs[1] = f64::INFINITY),
        ModelError::Variable(1)
    );
    assert_eq!(refusal(&|p| p.row_upper[1] = f64::NAN), ModelError::Row(1));
    let overflowing = columns(&[0, 0, 2], &[1, 1], &[1e308, 1e308]).unwrap();
    assert_eq!(
        refusal(&|p| p.matrix = overflowing.clone()),
        ModelError::Row(1)
    );
    assert_eq!(
        refusal(&|p| p.matrix = overflowing.by_rows().into_owned()),
        ModelError::Row(1)
    );
    assert_eq!(
        refusal(&|p| p.indicators.push(indicator(2, 0))),
        ModelError::UnknownRow(2)
    );
    assert_eq!(
        refusal(&|p| p.indicators.push(indicator(0, 2))),
        ModelError::UnknownVariable(2)
    );
    let twice = [indicator(1, 0), indicator(0, 0), indicator(1, 1)];
    assert_eq!(
        refusal(&|p| p.indicators.extend(twice)),
        ModelError::SecondIndicator(1)
    );
    assert_eq!(
        refusal(&|p| p.sos.push(set((5, 1.0)))),
        ModelError::UnknownVariable(5)
    );
    assert_eq!(
        refusal(&|p| p.sos.push(set((0, f64::NAN)))),
        ModelError::Weight(0)
    );
}

#[test]
fn a_broken_compressed_matrix_is_refused_with_the_position() {
    let refusal = |starts, rows| columns(starts, rows, &[1.0, 1.0]).unwrap_err();
    assert_eq!(refusal(&[], &[0, 1]), ModelError::Starts(0));
    assert_eq!(refusal(&[1, 2], &[0, 1]), ModelError::Starts(0));
    assert_eq!(refusal(&[0, 2, 1], &[0, 1]), ModelError::Starts(2));
    assert_eq!(refusal(&[0, 3], &[0, 1]), ModelError::Starts(1));
    assert_eq!(refusal(&[0, 1], &[0, 1]), ModelError::Starts(1));
    assert_eq!(refusal(&[0, 2], &[0, -1]), ModelError::Index(1));
    assert_eq!(refusal(&[0, 2], &[2, 0]), ModelError::Index(0));
}

#[test]
fn lanes_make_room_for_every_index_and_drop_the_open_lane() {
    let mut lanes = Lanes::new(Order::Rows);
    lanes.extend((&[6, 2], &[1.0, 2.0]));
    lanes.close();
    lanes.push(9, 1.0);
    let matrix = lanes.finish(3);
    assert_eq!((matrix.shape(), matrix.values()), ((1, 7), &[1.0, 2.0][..]));
}
