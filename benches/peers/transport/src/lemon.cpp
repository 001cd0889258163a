// LEMON's NetworkSimplex on a complete bipartite graph, in 64-bit integers.

#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <vector>

using Graph = lemon::StaticDigraph;

template <class Item>
struct ArrayMap {
    using Key = Item;
    using Value = int64_t;
    const int64_t* values;
    Value operator[](Key item) const { return values[Graph::id(item)]; }
};

// Returns the least cost. `seconds` leaves out building the graph. Demands are negative supplies.
extern "C" double lemon_solve(int sources, int targets, const int64_t* supplies,
                              const int64_t* costs, bool arc_mixing, double* seconds) {
    std::vector<std::pair<int, int>> arcs;
    arcs.reserve(size_t(sources) * targets);
    for (int source = 0; source < sources; ++source)
        for (int target = 0; target < targets; ++target) arcs.emplace_back(source, sources + target);
    Graph graph;
    graph.build(sources + targets, arcs.begin(), arcs.end());

    const auto start = std::chrono::steady_clock::now();
    lemon::NetworkSimplex<Graph, int64_t, int64_t> simplex(graph, arc_mixing);
    simplex.costMap(ArrayMap<Graph::Arc>{costs}).supplyMap(ArrayMap<Graph::Node>{supplies});
    const double cost = simplex.run() == simplex.OPTIMAL ? simplex.totalCost<double>() : NAN;
    *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return cost;
}
