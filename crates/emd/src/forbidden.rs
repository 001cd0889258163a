//! Forbidden pairs: those of infinite cost, and those whose huge cost only rounding residue pays.
//!
//! Float masses seldom balance exactly within each group of allowed pairs, so a plan sends a
//! residue across a forbidden one. If that is within the tolerance of the totals, it is taken off
//! both its ends. The exact method then solves the rest again, so that the forbidden cost leaves no
//! trace in the potentials.

use crate::cost_matrix::{CostFunction, CostMatrix, HUGE};
use crate::error::Error;
use crate::fixed_point::FixedPoint;
use crate::mass::Masses;
use crate::method::Method;
use crate::plan_totals::PlanTotals;
use crate::problem::{MASS_TOLERANCE, Problem, share};
use crate::tree::Tree;
use crate::widths::{ListsByWidth, with_width};
use crate::workspace::Workspace;

/// A huge cost forbids its pair only if it is this many times every ordinary one.
const HUGE_RATIO: f64 = 1e6;

/// With a cost above this the penalty could overflow, so all costs are first multiplied by
/// `SHRINK`. That is a power of two, so the scaling can be undone exactly.
const LARGEST_UNSCALED: f64 = 1e290;
const SHRINK: f64 = 1.0 / (1_u128 << 64) as f64;

/// The caller's costs times `scale`, with `penalty` in place of infinity.
struct Penalised<'a> {
    matrix: CostMatrix<'a>,
    scale: f64,
    penalty: f64,
}

impl<'a> Penalised<'a> {
    /// The penalty exceeds the cost of any cycle of allowed pairs, so an optimal plan puts the
    /// least possible mass on the others. The scale is 1 unless such a penalty would overflow.
    fn new(matrix: CostMatrix<'a>, shape: (usize, usize)) -> Result<Self, Error> {
        let largest = largest_below(f64::INFINITY, matrix, shape)?;
        let scale = if largest > LARGEST_UNSCALED {
            SHRINK
        } else {
            1.0
        };
        let longest_cycle = 2.0 * (shape.0.min(shape.1) + 1) as f64;
        let penalty = if largest == 0.0 {
            1.0
        } else {
            2.0 * longest_cycle * (largest * scale)
        };
        Ok(Self {
            matrix,
            scale,
            penalty,
        })
    }
}

impl CostFunction for Penalised<'_> {
    fn fill(&self, row: usize, columns: &[u32], transposed: bool, out: &mut [f64]) {
        self.matrix.fill(row, columns, transposed, out);
        for cost in out.iter_mut().take(columns.len()) {
            *cost = (*cost * self.scale).min(self.penalty);
        }
    }
}

/// Solves a problem that has infinite costs, and returns the cost of its plan.
#[cold]
pub fn avoid_infinite(
    workspace: &mut Workspace,
    masses: Masses<'_>,
    matrix: CostMatrix<'_>,
    method: Method,
) -> Result<f64, Error> {
    let penalised = Penalised::new(matrix, workspace.problem.shape)?;
    let finite = CostMatrix::Function(&penalised);
    let is_whole = matches!(masses, Masses::Whole(..));
    let mut cost = workspace.transport(finite, method, true)?;
    if let Some(flow) = mark(workspace, |_, i, j| matrix.at(i, j) == f64::INFINITY) {
        if !is_whole && flow.is_residue {
            cost = remove_marked(workspace, finite, method)?;
        } else if method == Method::Greedy {
            workspace.read(masses, Method::Exact)?;
            return avoid_infinite(workspace, masses, matrix, Method::Exact);
        } else {
            return Err(Error::Infeasible { unmoved: flow.mass });
        }
    }
    if !is_whole && workspace.has_huge_cost && mark_huge(workspace, matrix)? {
        cost = remove_marked(workspace, finite, method)?;
    }
    let Workspace {
        tree, least_cost, ..
    } = workspace;
    let costs = tree.nodes.iter_mut().map(|node| &mut node.cost);
    for value in costs
        .chain(tree.prices.as_flattened_mut())
        .chain([least_cost, &mut cost])
    {
        *value /= penalised.scale;
    }
    Ok(cost)
}

/// Removes rounding residue from the huge-cost pairs of a plan for float masses. `cost` is the cost
/// of that plan, and the result is its cost without the residue.
#[cold]
pub fn avoid_huge(
    workspace: &mut Workspace,
    matrix: CostMatrix<'_>,
    method: Method,
    cost: f64,
) -> Result<f64, Error> {
    // A quick test: no cost can be huge unless it far exceeds the cost that the largest flow pays.
    let tree = &workspace.tree;
    let main = with_width!(workspace.problem.bits, &workspace.flows, flows => {
        (0..flows.len()).max_by_key(|&node| flows[node])
    });
    let paid = main.map_or(0.0, |node| tree.nodes[node].cost.abs());
    if tree.largest_cost() >= HUGE_RATIO * paid && mark_huge(workspace, matrix)? {
        remove_marked(workspace, matrix, method)
    } else {
        Ok(cost)
    }
}

/// Marks the flows whose costs are huge. Returns whether there are some, and all are residue.
fn mark_huge(workspace: &mut Workspace, matrix: CostMatrix<'_>) -> Result<bool, Error> {
    let Workspace {
        problem,
        tree,
        flows,
        ..
    } = &*workspace;
    let paid =
        with_width!(problem.bits, flows, flows => largest_paid(problem, tree, flows, matrix));
    let Some(paid) = paid else {
        return Ok(false);
    };
    let ordinary = paid.max(largest_below(HUGE, matrix, problem.shape)?);
    let threshold = HUGE.max(HUGE_RATIO * ordinary);
    // A flow counts as residue only if both of its ends have a cheaper pair that they could use.
    let has_choice = |problem: &Problem, i: usize, j: usize| {
        let (sources, targets) = problem.orient(&problem.rows, &problem.columns);
        let (n, m) = problem.shape;
        let mut targets = targets.iter().map(|&j| j as usize).filter(|&j| j < m);
        let mut sources = sources.iter().map(|&i| i as usize).filter(|&i| i < n);
        targets.any(|j| matrix.at(i, j) < threshold) && sources.any(|i| matrix.at(i, j) < threshold)
    };
    let flow = mark(workspace, |problem, i, j| {
        matrix.at(i, j) >= threshold && has_choice(problem, i, j)
    });
    Ok(flow.is_some_and(|flow| flow.is_residue))
}

/// The largest |cost| among the flows that are too large to be residue. `None` unless some flow has
/// a cost that is huge beside that.
fn largest_paid<A: FixedPoint>(
    problem: &Problem,
    tree: &Tree,
    flows: &[A],
    matrix: CostMatrix<'_>,
) -> Option<f64> {
    let total = sum(flows.iter().copied());
    let (mut paid, mut largest) = (0.0_f64, 0.0_f64);
    for (node, i, j) in used_pairs(problem, tree, flows) {
        let cost = matrix.at(i, j);
        largest = largest.max(cost);
        if share(flows[node], total) > MASS_TOLERANCE {
            paid = paid.max(cost.abs());
        }
    }
    (largest >= HUGE.max(HUGE_RATIO * paid)).then_some(paid)
}

/// The largest |cost| below `bound`. Fails on NaN and on minus infinity.
fn largest_below(bound: f64, matrix: CostMatrix<'_>, shape: (usize, usize)) -> Result<f64, Error> {
    let mut largest = 0.0_f64;
    matrix.try_for_each(shape, |row, column, value| {
        if value.is_nan() || value == f64::NEG_INFINITY {
            return Err(Error::InvalidCost { row, column, value });
        }
        if value.abs() > largest && value.abs() < bound {
            largest = value.abs();
        }
        Ok(())
    })?;
    Ok(largest)
}

/// The total of a plan's flows on forbidden pairs.
struct ForbiddenFlow {
    mass: f64,
    /// Whether this mass, added to the mass that is unmoved already, is within the tolerance.
    is_residue: bool,
}

/// Marks the flows whose (source, target) is forbidden, and sums them if there are any.
fn mark(
    workspace: &mut Workspace,
    is_forbidden: impl Fn(&Problem, usize, usize) -> bool,
) -> Option<ForbiddenFlow> {
    let Workspace {
        problem,
        tree,
        flows,
        forbidden,
        ..
    } = workspace;
    forbidden.clear();
    forbidden.resize(tree.nodes.len(), false);
    with_width!(problem.bits, flows, flows => {
        for (node, i, j) in used_pairs(problem, tree, flows) {
            forbidden[node] = is_forbidden(problem, i, j);
        }
        forbidden.contains(&true).then(|| {
            let (marked, total) = marked_and_total(problem, flows, forbidden);
            ForbiddenFlow {
                mass: problem.mass(marked).to_float(),
                is_residue: problem.unmoved + share(marked, total) <= MASS_TOLERANCE,
            }
        })
    })
}

/// Leaves the marked flows where they came from, and returns the cost of moving the rest.
fn remove_marked(
    workspace: &mut Workspace,
    matrix: CostMatrix<'_>,
    method: Method,
) -> Result<f64, Error> {
    let Workspace {
        problem,
        tree,
        flows,
        forbidden,
        ..
    } = workspace;
    with_width!(problem.bits, flows, flows => {
        let (marked, total) = marked_and_total(problem, flows, forbidden);
        problem.unmoved += share(marked, total);
        for (flow, &is_marked) in flows.iter_mut().zip(&*forbidden) {
            *flow = if is_marked { FixedPoint::ZERO } else { problem.unperturbed(*flow) };
        }
        if method == Method::Greedy {
            return Ok(PlanTotals::of(problem, tree, flows).cost);
        }
        flows_to_masses(tree, flows);
        problem.remove_empty(flows);
    });
    workspace.transport(matrix, method, true)
}

/// Gives each node the sum of the flows on its arcs.
fn flows_to_masses<A: FixedPoint>(tree: &Tree, flows: &mut Vec<A>) {
    let nodes = flows.len();
    flows.extend_from_within(..);
    for (node, arc) in tree.nodes.iter().enumerate() {
        let parent = arc.parent as usize;
        flows[parent] = flows[parent] + flows[nodes + node];
    }
    flows.truncate(nodes);
}

/// The (node, source, target) of each arc that carries mass between two of the caller's masses.
fn used_pairs<A: FixedPoint>(
    problem: &Problem,
    tree: &Tree,
    flows: &[A],
) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..flows.len())
        .filter(|&node| problem.mass(flows[node]).digits != 0)
        .filter_map(|node| problem.pair(tree.cell(node)).map(|(i, j)| (node, i, j)))
}

fn marked_and_total<A: FixedPoint>(problem: &Problem, flows: &[A], marks: &[bool]) -> (A, A) {
    let flows = flows.iter().map(|&flow| problem.unperturbed(flow));
    let marked = flows
        .clone()
        .zip(marks)
        .filter_map(|(flow, mark)| mark.then_some(flow));
    (sum(marked), sum(flows))
}

fn sum<A: FixedPoint>(amounts: impl Iterator<Item = A>) -> A {
    amounts.fold(A::ZERO, |sum, amount| sum + amount)
}
