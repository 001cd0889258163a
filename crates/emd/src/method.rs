//! The two methods.

/// How a [`Solver`](crate::Solver) chooses its plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// A cheapest plan, by the network simplex.
    #[default]
    Exact,
    /// Takes the cheapest pair that still has mass on both sides and moves the smaller mass, until
    /// none is left. Ties go to the lowest (source, target). The cost is an upper bound on the
    /// exact one, and is not a metric.
    ///
    /// If that would leave mass with only infinite costs, the exact method's plan is taken.
    Greedy,
}
