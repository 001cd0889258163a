//! The classes of problem.

use std::{fmt, str::FromStr};

use milp_io::Model;

use super::draft::{Draft, Generator};
use super::{
    assignment, cutting, design, flows, graphs, hubs, knapsack, location, logic, lots, machines,
    mixing, packing, planning, power, projects, rosters, routing, sets, timetables, tours,
};
use crate::random::Random;

/// The smallest size at which every formulation still has each of its families of constraints.
pub(super) const SMALLEST: usize = 4;

/// Declares [`Formulation`] from one line a variant: its docs, its name and its generator.
macro_rules! formulations {
    ($($(#[$doc:meta])+ $variant:ident = $name:literal, $generator:path;)+) => {
        /// A textbook problem in its usual formulation, from which instances of any size are drawn.
        /// [`variants`](Self::variants) has the other ways to write it.
        ///
        /// Each says what `size` counts. The nonzeros grow with at most the square of `size`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Formulation {
            $($(#[$doc])+ $variant,)+
        }

        impl Formulation {
            /// Every class of the [`catalogue`](crate::catalogue), in the order of their names.
            pub const TEXTBOOK: &[Self] = &[$(Self::$variant),+];

            /// The name that labels its instances, such as `bin-packing`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub(super) fn generator(self) -> Generator {
                match self {
                    $(Self::$variant => $generator,)+
                }
            }
        }
    };
}

formulations! {
    /// Match `size` workers with as many tasks.
    Assignment = "assignment", assignment::ASSIGNMENT;
    /// Pack `size` items into the fewest bins, with a binary for each item and bin.
    BinPacking = "bin-packing", packing::BIN_PACKING;
    /// Bin packing in which some pairs of the `size` items may not share a bin.
    BinPackingConflicts = "bin-packing-conflicts", packing::BIN_PACKING_CONFLICTS;
    /// Blend `size` materials into a few products of a set quality.
    Blending = "blending", mixing::BLENDING;
    /// Serve `size` customers from facilities of limited capacity; demand may be split.
    CapacitatedFacilityLocation = "capacitated-facility-location", location::CAPACITATED;
    /// Give the lectures of `size` courses their periods and rooms.
    CourseTimetabling = "course-timetabling", timetables::COURSE_TIMETABLING;
    /// Cut orders of `size` widths from the fewest rolls (Kantorovich's model).
    CuttingStock = "cutting-stock", cutting::CUTTING_STOCK;
    /// Meet the needs for nutrients from `size` foods, at the least cost.
    Diet = "diet", mixing::DIET;
    /// Choose the fewest of `size` vertices that reach all the others.
    DominatingSet = "dominating-set", graphs::DOMINATING_SET;
    /// Serve `size` customers from uncapacitated facilities (the strong formulation).
    FacilityLocation = "facility-location", location::UNCAPACITATED;
    /// Give each of `size` jobs to one agent of limited capacity.
    GeneralizedAssignment = "generalized-assignment", assignment::GENERALIZED;
    /// Colour a graph of `size` vertices with the fewest colours (the assignment model).
    GraphColoring = "graph-coloring", graphs::GRAPH_COLORING;
    /// Route all traffic between 1 + √`size` nodes through hubs, with single allocation.
    HubLocation = "hub-location", hubs::HUB_LOCATION;
    /// Find the heaviest independent set among `size` vertices (the edge formulation).
    IndependentSet = "independent-set", graphs::INDEPENDENT_SET;
    /// Minimise the makespan of `size` jobs on a few machines (Manne's disjunctive model).
    JobShop = "job-shop", machines::JOB_SHOP;
    /// Choose among `size` items under one capacity.
    Knapsack = "knapsack", knapsack::KNAPSACK;
    /// Plan several products over `size` periods, with setups and one shared capacity.
    LotSizing = "lot-sizing", lots::LOT_SIZING;
    /// Split `size` vertices so that the heaviest edges cross.
    MaxCut = "max-cut", graphs::MAX_CUT;
    /// Send a flow through a network of `size` nodes, at the least cost.
    MinCostFlow = "min-cost-flow", flows::MIN_COST_FLOW;
    /// Choose among `size` items under several capacities.
    MultidimensionalKnapsack = "multidimensional-knapsack", knapsack::MULTIDIMENSIONAL;
    /// Put some of `size` items into several knapsacks.
    MultipleKnapsack = "multiple-knapsack", knapsack::MULTIPLE_KNAPSACK;
    /// Open arcs between `size` nodes, at a fixed charge, to route several commodities.
    NetworkDesign = "network-design", design::NETWORK_DESIGN;
    /// Roster `size` nurses over whole weeks, under cover, rest, workload and weekend rules.
    NurseRostering = "nurse-rostering", rosters::NURSE_ROSTERING;
    /// Choose p of `size` points as the medians that serve the others.
    PMedian = "p-median", location::P_MEDIAN;
    /// Minimise the makespan of `size` jobs on unrelated machines.
    ParallelMachineScheduling = "parallel-machine-scheduling", machines::PARALLEL;
    /// Make and store several products over `size` periods, with no setups.
    ProductionPlanning = "production-planning", planning::PRODUCTION_PLANNING;
    /// Schedule `size` activities under precedences and resources (the time-indexed model).
    ProjectScheduling = "project-scheduling", projects::PROJECT_SCHEDULING;
    /// Place 1 + √`size` facilities by their flows and distances, with a variable a product.
    QuadraticAssignment = "quadratic-assignment", assignment::QUADRATIC;
    /// Satisfy the most clauses over `size` Boolean variables.
    Satisfiability = "satisfiability", logic::SATISFIABILITY;
    /// Cover `size` elements at least once, at the least cost.
    SetCovering = "set-covering", sets::SET_COVERING;
    /// Choose the most valuable sets that use each of `size` elements at most once.
    SetPacking = "set-packing", sets::SET_PACKING;
    /// Cover `size` elements exactly once, at the least cost.
    SetPartitioning = "set-partitioning", sets::SET_PARTITIONING;
    /// Staff a cycle of `size` + 3 periods with overlapping shifts.
    ShiftScheduling = "shift-scheduling", rosters::SHIFT_SCHEDULING;
    /// Connect some of `size` nodes, with a flow to each terminal.
    SteinerTree = "steiner-tree", design::STEINER_TREE;
    /// Ship from a few sources to `size` customers.
    Transportation = "transportation", flows::TRANSPORTATION;
    /// Tour `size` cities (the Miller–Tucker–Zemlin model).
    TravelingSalesman = "traveling-salesman", tours::TRAVELING_SALESMAN;
    /// Run generating units over `size` periods, with ramps and minimum up and down times.
    UnitCommitment = "unit-commitment", power::UNIT_COMMITMENT;
    /// Serve `size` customers with vehicles of one capacity (two indices, load variables).
    VehicleRouting = "vehicle-routing", routing::VEHICLE_ROUTING;
    /// Serve `size` customers within their time windows (three indices, big-M times).
    VehicleRoutingTimeWindows = "vehicle-routing-time-windows", routing::TIME_WINDOWS;
    /// Touch every edge with the fewest of `size` vertices.
    VertexCover = "vertex-cover", graphs::VERTEX_COVER;
}

impl Formulation {
    /// All formulations of a [`Suite`](crate::Suite), in the order of their names. Published scores
    /// rest on these 22, so the list stays as it is; [`TEXTBOOK`](Self::TEXTBOOK) has more.
    pub const ALL: &[Self] = &[
        Self::BinPacking,
        Self::BinPackingConflicts,
        Self::CapacitatedFacilityLocation,
        Self::CuttingStock,
        Self::FacilityLocation,
        Self::GeneralizedAssignment,
        Self::GraphColoring,
        Self::IndependentSet,
        Self::JobShop,
        Self::Knapsack,
        Self::LotSizing,
        Self::MultipleKnapsack,
        Self::NetworkDesign,
        Self::NurseRostering,
        Self::PMedian,
        Self::SetCovering,
        Self::SetPacking,
        Self::SetPartitioning,
        Self::TravelingSalesman,
        Self::UnitCommitment,
        Self::VehicleRouting,
        Self::VehicleRoutingTimeWindows,
    ];

    /// Draws a feasible, bounded instance. A `size` below 4 counts as 4.
    ///
    /// The seed decides the data, the proportions (how many bins, vehicles or machines) and the
    /// variant, where textbooks have several. The same arguments give the same model on every
    /// platform.
    ///
    /// ```
    /// use milp_eval::Formulation;
    ///
    /// let model = Formulation::BinPacking.generate(20, 7);
    /// assert_eq!(model.name(), "bin-packing-20-7");
    /// ```
    pub fn generate(self, size: usize, seed: u64) -> Model {
        let size = size.max(SMALLEST);
        self.write(Draft::new(&self.instance_name(size, seed)), size, seed)
    }

    pub(super) fn instance_name(self, size: usize, seed: u64) -> String {
        format!("{self}-{size}-{seed}")
    }

    pub(super) fn write(self, mut draft: Draft, size: usize, seed: u64) -> Model {
        (self.generator().write)(&mut draft, &mut Random::new(seed, self.name()), size);
        draft.finish()
    }
}

impl fmt::Display for Formulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no [`Formulation`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no formulation is called {0:?}")]
pub struct UnknownFormulation(String);

impl FromStr for Formulation {
    type Err = UnknownFormulation;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::TEXTBOOK
            .iter()
            .find(|formulation| formulation.name() == name);
        found
            .copied()
            .ok_or_else(|| UnknownFormulation(name.to_owned()))
    }
}
