//! Running the rules until none applies.

use milp_model::Model;

use crate::bounds::remove_short_rows;
use crate::constants::remove_constants;
use crate::objective::ObjectiveVariables;
use crate::parallel::ParallelRows;
use crate::reduction::Reduction;
use crate::slacks::absorb_slacks;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    ShortRows,
    Constants,
    FreeObjective,
    Slacks,
    ParallelRows,
}

/// Any order gives the same result on a model that has an optimum. This one puts the cheap rules
/// first, and finds the objective before a variable that makes it unbounded can pass for a slack.
pub(crate) const ORDER: [Rule; 5] = [
    Rule::ShortRows,
    Rule::Constants,
    Rule::FreeObjective,
    Rule::Slacks,
    Rule::ParallelRows,
];

/// Applies the first rule that has work to do, again and again. The rules that depend on what the
/// others leave come only when none has.
pub(crate) fn reduce(model: &Model, order: [Rule; 5]) -> Reduction<'_> {
    let mut reduction = Reduction::new(model);
    let (mut parallel, mut objective) = (ParallelRows::default(), ObjectiveVariables::default());
    while order.iter().any(|rule| match rule {
        Rule::ShortRows => remove_short_rows(&mut reduction),
        Rule::Constants => remove_constants(&mut reduction),
        Rule::FreeObjective => objective.substitute_whole(&mut reduction, false),
        Rule::Slacks => absorb_slacks(&mut reduction),
        Rule::ParallelRows => parallel.merge(&mut reduction),
    }) || objective.substitute_whole(&mut reduction, true)
        || objective.substitute_parts(&mut reduction)
    {}
    reduction
}
