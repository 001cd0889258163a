//! Which rows and columns stand behind each template and family.

use milp_model::{ModelBuilder, VariableKind};
use milp_normal::{ExtendedForm, NormalForm};

#[test]
fn a_row_is_listed_under_each_of_its_sides() {
    let mut builder = ModelBuilder::new("");
    let [x, y, switch, unused] =
        [0; 4].map(|_| builder.add_variable("", VariableKind::Integer, 0.0, 1.0, 0.0));
    let terms = [(x, 1.0), (y, 1.0)];
    builder.add_row("free", f64::NEG_INFINITY, f64::INFINITY, [(unused, 1.0)]);
    builder.add_row("packing", f64::NEG_INFINITY, 1.0, terms);
    let conditional = builder.add_row("conditional", 1.0, f64::INFINITY, terms);
    builder.add_row("partition", 1.0, 1.0, terms);
    builder.add_indicator(conditional, switch, true);
    let model = builder.build().unwrap();

    let (form, members) = NormalForm::with_members(&model).unwrap();
    assert_eq!(NormalForm::of(&model).unwrap(), form);
    assert_eq!(form.num_constraints(), 4);
    assert_eq!(members.rows, [&[1, 3][..], &[3], &[2]]);

    let (form, members) = ExtendedForm::with_members(&model);
    assert_eq!(ExtendedForm::of(&model), form);
    assert_eq!(members.rows, [&[1, 3][..], &[3], &[2]]);
    assert_eq!(members.columns, [&[switch][..], &[x, y]]);
}
