//! Seeded instances of textbook formulations.

mod draft;
mod graphs;
mod location;
mod packing;
mod production;
mod routing;
mod scheduling;
mod sets;
mod suite;

use std::{fmt, str::FromStr};

use milp_io::Model;

use crate::random::Random;
use draft::Draft;
pub use suite::{Instance, Suite};

/// The smallest size at which every formulation still has each of its families of constraints.
const SMALLEST: usize = 4;

/// Declares [`Formulation`] from one line a variant: its docs, its name and its generator.
macro_rules! formulations {
    ($($(#[$doc:meta])+ $variant:ident = $name:literal, $generator:path;)+) => {
        /// A textbook formulation, from which instances of any size are drawn.
        ///
        /// Each variant says what `size` counts. The nonzeros grow with the square of `size`, except
        /// in [`Knapsack`](Self::Knapsack), which has exactly `size` of them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Formulation {
            $($(#[$doc])+ $variant,)+
        }

        impl Formulation {
            /// Every formulation, in the order of their names.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that labels its instances, such as `bin-packing`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            fn generator(self) -> fn(&mut Draft, &mut Random, usize) {
                match self {
                    $(Self::$variant => $generator,)+
                }
            }
        }
    };
}

formulations! {
    /// Pack `size` items into the fewest bins, with a binary for each item and bin.
    BinPacking = "bin-packing", packing::bin_packing;
    /// Bin packing in which some pairs of the `size` items may not share a bin.
    BinPackingConflicts = "bin-packing-conflicts", packing::bin_packing_conflicts;
    /// Serve `size` customers from facilities of limited capacity; demand may be split.
    CapacitatedFacilityLocation = "capacitated-facility-location", location::capacitated;
    /// Cut orders of `size` widths from the fewest rolls (Kantorovich's model).
    CuttingStock = "cutting-stock", packing::cutting_stock;
    /// Serve `size` customers from uncapacitated facilities (the strong formulation).
    FacilityLocation = "facility-location", location::uncapacitated;
    /// Give each of `size` jobs to one agent of limited capacity.
    GeneralizedAssignment = "generalized-assignment", packing::generalized_assignment;
    /// Colour a graph of `size` vertices with the fewest colours (the assignment model).
    GraphColoring = "graph-coloring", graphs::coloring;
    /// Find the heaviest independent set among `size` vertices (the edge formulation).
    IndependentSet = "independent-set", graphs::independent_set;
    /// Minimise the makespan of `size` jobs on a few machines (Manne's disjunctive model).
    JobShop = "job-shop", scheduling::job_shop;
    /// Choose among `size` items under one capacity.
    Knapsack = "knapsack", packing::knapsack;
    /// Plan several products over `size` periods, with setups and one shared capacity.
    LotSizing = "lot-sizing", production::lot_sizing;
    /// Put some of `size` items into several knapsacks.
    MultipleKnapsack = "multiple-knapsack", packing::multiple_knapsack;
    /// Open arcs between `size` nodes, at a fixed charge, to route several commodities.
    NetworkDesign = "network-design", graphs::network_design;
    /// Roster `size` nurses over whole weeks, under cover, rest, workload and weekend rules.
    NurseRostering = "nurse-rostering", scheduling::nurse_rostering;
    /// Choose p of `size` points as the medians that serve the others.
    PMedian = "p-median", location::p_median;
    /// Cover `size` elements at least once, at the least cost.
    SetCovering = "set-covering", sets::covering;
    /// Choose the most valuable sets that use each of `size` elements at most once.
    SetPacking = "set-packing", sets::packing;
    /// Cover `size` elements exactly once, at the least cost.
    SetPartitioning = "set-partitioning", sets::partitioning;
    /// Tour `size` cities (the Miller–Tucker–Zemlin model).
    TravelingSalesman = "traveling-salesman", routing::traveling_salesman;
    /// Run generating units over `size` periods, with ramps and minimum up and down times.
    UnitCommitment = "unit-commitment", production::unit_commitment;
    /// Serve `size` customers with vehicles of one capacity (two indices, load variables).
    VehicleRouting = "vehicle-routing", routing::capacitated;
    /// Serve `size` customers within their time windows (three indices, big-M times).
    VehicleRoutingTimeWindows = "vehicle-routing-time-windows", routing::time_windows;
}

impl Formulation {
    /// Draws a feasible, bounded instance. A `size` below 4 counts as 4.
    ///
    /// The seed decides the data, the proportions (how many bins, vehicles or machines) and the
    /// variant, where textbooks have several. The same arguments give the same model on every platform.
    ///
    /// ```
    /// use milp_eval::Formulation;
    ///
    /// let model = Formulation::BinPacking.generate(20, 7);
    /// assert_eq!(model.name(), "bin-packing-20-7");
    /// ```
    pub fn generate(self, size: usize, seed: u64) -> Model {
        let size = size.max(SMALLEST);
        let mut draft = Draft::new(
            &Instance {
                formulation: self,
                size,
                seed,
            }
            .name(),
        );
        self.generator()(&mut draft, &mut Random::new(seed, self.name()), size);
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
        let found = Self::ALL
            .iter()
            .find(|formulation| formulation.name() == name);
        found
            .copied()
            .ok_or_else(|| UnknownFormulation(name.to_owned()))
    }
}
