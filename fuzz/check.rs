//! What must hold for any input at all.

use milp_io::{Model, RowKind, read_bytes, write_lp, write_mps};

/// Reads `data` after `comment`, a line that picks the parser. A refusal must be fit to print. A
/// model must keep its invariants, and read back equal from both formats.
pub fn check(comment: &str, data: &[u8]) {
    let model = match read_bytes([comment.as_bytes(), data].concat()) {
        Ok(parsed) => {
            parsed
                .warnings
                .iter()
                .for_each(|warning| check_message(&warning.to_string()));
            parsed.model
        }
        Err(error) => return check_message(&error.to_string()),
    };
    check_invariants(&model);

    let (mut as_mps, mut as_lp) = (Vec::new(), Vec::new());
    write_mps(&model, &mut as_mps).unwrap();
    write_lp(&model, &mut as_lp).unwrap();
    let [from_mps, from_lp] = [as_mps, as_lp].map(|text| read_bytes(text).unwrap().model);
    assert_eq!(from_mps, from_lp);
    if model
        .row_kinds()
        .iter()
        .all(|&kind| kind == RowKind::Ordinary)
    {
        assert_eq!(from_mps, model);
    }
}

fn check_message(message: &str) {
    assert!(
        message.len() < 300 && !message.contains(char::is_control),
        "{message:?}"
    );
}

fn check_invariants(model: &Model) {
    let bounds = [
        model.column_lower(),
        model.column_upper(),
        model.row_lower(),
        model.row_upper(),
    ];
    assert!(
        bounds
            .concat()
            .iter()
            .all(|bound| bound.is_infinite() || bound.abs() < 1e20)
    );
    assert!(model.offset().is_finite() && model.costs().iter().all(|cost| cost.is_finite()));
    assert!(
        model
            .matrix()
            .values()
            .iter()
            .all(|value| value.is_finite() && *value != 0.0)
    );
    let rows = model.matrix().by_rows();
    let columns = rows.by_columns();
    assert_eq!(
        (rows.lanes().len(), columns.lanes().len()),
        (model.num_rows(), model.num_columns())
    );
    assert!(
        columns
            .lanes()
            .all(|(rows, _)| rows.is_sorted_by(|a, b| a < b))
    );
    assert!(model.indicators().is_sorted_by(|a, b| a.row < b.row));
}
