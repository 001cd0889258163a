//! The features' names.

use super::row_class::RowClass;

/// In the order of [`Features::values`](super::Features::values).
pub(super) fn names() -> Vec<String> {
    let plain = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| name.to_owned()));
    let summary = |list: &str| {
        ["mean", "min", "max", "std", "median"].map(|figure| format!("{list}_{figure}"))
    };
    let kinds = ["binary", "integer", "continuous"];

    let mut names = plain(&["size_variables", "size_rows", "size_nonzeros"]);
    names.extend(kinds.map(|kind| format!("share_{kind}")));
    names.extend(
        kinds
            .iter()
            .chain(&["all"])
            .map(|kind| format!("costed_{kind}")),
    );
    names.extend(summary("cost"));
    names.extend(plain(&[
        "cost_dynamism",
        "lower_bound_finite",
        "upper_bound_finite",
    ]));
    names.extend(["upper_bound", "bound_range"].into_iter().flat_map(summary));
    names.push("density".to_owned());
    let of_rows = [
        "row_length",
        "row_mean",
        "row_min",
        "row_max",
        "row_std",
        "row_dynamism",
    ];
    names.extend(of_rows.into_iter().flat_map(summary));
    for side in ["lower_side", "upper_side"] {
        names.extend([format!("{side}_finite"), format!("{side}_nonzero")]);
        names.extend(summary(side));
    }
    names.extend(summary("side_magnitude"));
    names.extend(RowClass::ALL.map(|class| format!("rows_{class:?}").to_lowercase()));
    names
}
