//! The outer transport, between two distributions of atoms.

use std::cell::RefCell;
use std::cmp::Ordering;

use emd::{Method, Solver};

use crate::atom::GroundCost;
use crate::kernel::{self, Block, LANES};
use crate::profile::Distribution;

/// A thread keeps room for this many costs between problems, and gives back any more.
const RETAINED_COSTS: usize = 1 << 22;

/// A share of the mass going from one atom to another. An end is `None` if its distribution is
/// empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) from: Option<usize>,
    pub(crate) to: Option<usize>,
    pub(crate) mass: f64,
    /// For each unit of mass.
    pub(crate) cost: f64,
}

/// The cost of moving `from` onto `to`, each scaled to a mass of one. Adds the moves to `plan`.
pub(crate) fn cost(
    method: Method,
    ground: &GroundCost,
    from: &Distribution,
    to: &Distribution,
    plan: Option<&mut Vec<Move>>,
) -> f64 {
    thread_local! {
        static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
    }
    if from.atoms.is_empty() || to.atoms.is_empty() {
        let cost = ground.largest();
        if let Some(plan) = plan {
            plan.extend(shares(from).map(|(from, mass)| Move {
                from,
                to: None,
                mass,
                cost,
            }));
            plan.extend(shares(to).map(|(to, mass)| Move {
                from: None,
                to,
                mass,
                cost,
            }));
        }
        return if from.atoms.len() == to.atoms.len() {
            0.0
        } else {
            cost
        };
    }
    WORKSPACE.with_borrow_mut(|workspace| {
        let cost = workspace.cost(method, ground, from, to, plan);
        if workspace.costs.len() > RETAINED_COSTS {
            *workspace = Workspace::new();
        }
        cost
    })
}

fn shares(distribution: &Distribution) -> impl Iterator<Item = (Option<usize>, f64)> {
    let atoms = distribution.atoms.iter().enumerate();
    atoms.map(|(index, atom)| (Some(index), atom.mass / distribution.mass))
}

/// The atoms of one distribution that have mass to move.
#[derive(Default)]
struct Side {
    atoms: Vec<usize>,
    masses: Vec<f64>,
}

impl Side {
    fn clear(&mut self) {
        self.atoms.clear();
        self.masses.clear();
    }

    #[inline]
    fn push(&mut self, atom: usize, mass: f64) {
        if mass > 0.0 {
            self.atoms.push(atom);
            self.masses.push(mass);
        }
    }
}

struct Workspace {
    sides: [Side; 2],
    blocks: Vec<Block>,
    costs: Vec<f64>,
    exact: Solver,
    greedy: Solver,
}

impl Workspace {
    fn new() -> Self {
        Self {
            sides: Default::default(),
            blocks: Vec::new(),
            costs: Vec::new(),
            exact: Solver::new(Method::Exact),
            greedy: Solver::new(Method::Greedy),
        }
    }

    fn cost(
        &mut self,
        method: Method,
        ground: &GroundCost,
        from: &Distribution,
        to: &Distribution,
        mut plan: Option<&mut Vec<Move>>,
    ) -> f64 {
        let total = from.mass * to.mass;
        // Greedy also leaves common mass in place, as those pairs cost 0 and come first. With a
        // zero price other pairs cost 0 too, and may come before them.
        let cancel = method == Method::Exact || ground.are_positive();
        self.find_surplus(from, to, cancel, |from, to, mass| {
            if let Some(plan) = &mut plan {
                plan.push(Move {
                    from: Some(from),
                    to: Some(to),
                    mass: mass / total,
                    cost: 0.0,
                });
            }
        });

        // The longer side goes along the vector lanes. Swapping changes no greedy plan: either way
        // round, an atom's pairs of equal cost are visited in canonical order.
        let [surplus, deficit] = &mut self.sides;
        let swapped = surplus.atoms.len() > deficit.atoms.len();
        let ((sources, source_atoms), (targets, target_atoms)) = if swapped {
            ((deficit, &to.atoms), (surplus, &from.atoms))
        } else {
            ((surplus, &from.atoms), (deficit, &to.atoms))
        };
        let (height, width) = (sources.atoms.len(), targets.atoms.len());
        if height == 0 {
            return 0.0;
        }
        grow(&mut self.blocks, width.div_ceil(LANES), Block::UNUSED);
        for (position, &atom) in targets.atoms.iter().enumerate() {
            self.blocks[position / LANES].set(position % LANES, &target_atoms[atom]);
        }
        grow(&mut self.costs, height * width + LANES, 0.0);
        kernel::fill(
            method,
            ground,
            source_atoms,
            &sources.atoms,
            &self.blocks,
            width,
            &mut self.costs,
        );
        let costs = &self.costs[..height * width];

        if height == 1 && plan.is_none() {
            return costs
                .iter()
                .zip(&targets.masses)
                .map(|(cost, mass)| cost * mass)
                .sum::<f64>()
                / total;
        }
        balance(&mut sources.masses, &targets.masses);
        let solver = if method == Method::Exact {
            &mut self.exact
        } else {
            &mut self.greedy
        };
        let solution = (solver.solve(&sources.masses, &targets.masses, costs))
            .expect("masses are positive and balanced, and bounded weights keep costs finite");
        if let Some(plan) = plan {
            plan.extend(solution.plan().map(|flow| {
                let ends = (
                    Some(sources.atoms[flow.source]),
                    Some(targets.atoms[flow.target]),
                );
                let (from, to) = if swapped { (ends.1, ends.0) } else { ends };
                Move {
                    from,
                    to,
                    mass: flow.mass / total,
                    cost: costs[flow.source * width + flow.target],
                }
            }));
        }
        solution.cost() / total
    }

    /// Fills `sides` with what each distribution has beyond the other. The ground cost obeys the
    /// triangle inequality, so some optimal plan leaves all common mass where it is.
    ///
    /// Each mass is multiplied by the other distribution's total, so whole masses stay whole.
    fn find_surplus(
        &mut self,
        from: &Distribution,
        to: &Distribution,
        cancel: bool,
        mut stays: impl FnMut(usize, usize, f64),
    ) {
        let [surplus, deficit] = &mut self.sides;
        surplus.clear();
        deficit.clear();
        let (supply, demand) = (
            |i: usize| from.atoms[i].mass * to.mass,
            |j: usize| to.atoms[j].mass * from.mass,
        );
        let (mut i, mut j) = (0, 0);
        while cancel && i < from.atoms.len() && j < to.atoms.len() {
            let order = from.atoms[i].order(&to.atoms[j]);
            match order {
                Ordering::Less => surplus.push(i, supply(i)),
                Ordering::Greater => deficit.push(j, demand(j)),
                Ordering::Equal => {
                    stays(i, j, supply(i).min(demand(j)));
                    surplus.push(i, supply(i) - demand(j));
                    deficit.push(j, demand(j) - supply(i));
                }
            }
            i += usize::from(order.is_le());
            j += usize::from(order.is_ge());
        }
        (i..from.atoms.len()).for_each(|i| surplus.push(i, supply(i)));
        (j..to.atoms.len()).for_each(|j| deficit.push(j, demand(j)));
    }
}

fn grow<T: Clone>(buffer: &mut Vec<T>, len: usize, filler: T) {
    if buffer.len() < len {
        buffer.resize(len, filler);
    }
}

/// Scales `supply` to the total of `demand`. Masses that are not whole leave rounding errors when
/// they cancel, which can be large beside the little that is left.
fn balance(supply: &mut [f64], demand: &[f64]) {
    let ratio = demand.iter().sum::<f64>() / supply.iter().sum::<f64>();
    if ratio != 1.0 {
        supply.iter_mut().for_each(|mass| *mass *= ratio);
    }
}
