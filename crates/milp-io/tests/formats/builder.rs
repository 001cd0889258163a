use milp_io::{ModelBuilder, ModelError, Order, SosKind, VariableKind};

use crate::describe;

fn valid() -> ModelBuilder {
    let mut builder = ModelBuilder::new("valid");
    builder.add_variable("x", VariableKind::Continuous, 0.0, 1e20, 1.0);
    builder.add_variable("y", VariableKind::Integer, 0.0, 1.0, 0.0);
    builder.add_row("r", -1e30, 4.0, [(1, 2.0), (0, 3.0), (1, 5.0)]);
    builder.add_row("s", 1.0, 1.0, [(0, 1.0), (1, 6.0), (0, -1.0)]);
    builder
}

#[test]
fn repeats_are_summed_and_zeros_dropped() {
    let model = valid().build().unwrap();
    assert_eq!(
        describe(&model),
        "min 1 x; r: 7 y 3 x [-inf,4]; s: 6 y [1,1]; y I[0,1]"
    );
}

#[test]
fn the_matrix_turns_without_changing() {
    let model = valid().build().unwrap();
    let columns = model.matrix().by_columns();
    assert_eq!(
        (model.matrix().order(), columns.order()),
        (Order::Rows, Order::Columns)
    );
    assert_eq!(columns.starts(), [0, 1, 3]);
    assert_eq!(
        (columns.indices(), columns.values()),
        (&[0, 0, 1][..], &[3.0, 7.0, 6.0][..])
    );
    assert_eq!(*columns, *model.matrix());
    let mut other = valid();
    other.add_row("t", 0.0, 0.0, []);
    assert_ne!(*columns, *other.build().unwrap().matrix());
}

#[test]
fn each_mistake_is_reported() {
    fn error<T>(mistake: impl FnOnce(&mut ModelBuilder) -> T) -> ModelError {
        let mut builder = valid();
        mistake(&mut builder);
        builder.build().unwrap_err()
    }
    let kind = VariableKind::Continuous;
    assert_eq!(error(|b| b.set_offset(f64::INFINITY)), ModelError::Offset);
    assert_eq!(
        error(|b| b.add_variable("z", kind, f64::NAN, 1.0, 0.0)),
        ModelError::Variable(2)
    );
    assert_eq!(
        error(|b| b.add_variable("z", kind, 0.0, 1.0, f64::INFINITY)),
        ModelError::Variable(2)
    );
    assert_eq!(
        error(|b| b.add_row("t", 0.0, f64::NAN, [])),
        ModelError::Row(2)
    );
    assert_eq!(
        error(|b| b.add_row("t", 0.0, 0.0, [(0, f64::NAN)])),
        ModelError::Row(2)
    );
    assert_eq!(
        error(|b| b.add_row("t", 0.0, 0.0, [(0, f64::MAX); 2])),
        ModelError::Row(2)
    );
    assert_eq!(
        error(|b| b.add_row("t", 0.0, 0.0, [(2, 1.0), (0, 1.0)])),
        ModelError::UnknownVariable(2)
    );
    assert_eq!(
        error(|b| b.add_indicator(2, 1, true)),
        ModelError::UnknownRow(2)
    );
    assert_eq!(
        error(|b| [true, false].map(|on| b.add_indicator(0, 1, on))),
        ModelError::SecondIndicator(0)
    );
    assert_eq!(
        error(|b| b.add_sos("s", SosKind::One, [(0, f64::NAN)])),
        ModelError::Weight(0)
    );
}
