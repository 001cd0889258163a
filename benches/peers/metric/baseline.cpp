// The exact distance matrix at the default weights, with LEMON's NetworkSimplex at both levels.
//
// Inner distances are remembered in a dense table, empty cells are left out, a side with one mass
// needs no solver, and each small shape's graph and solver are reused.
//
// Input: the number of forms; then for each, the objective's nine term counts, the number of
// templates, and for each template its nine term counts, its right-hand side class and its repeats.
// Output: the seconds taken, reading and writing aside, and then the matrix.
// Arguments: `mix` turns LEMON's arc mixing on, and `merge` compares equivalent forms only once.

#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <string>
#include <tuple>
#include <vector>

using Graph = lemon::StaticDigraph;
using Simplex = lemon::NetworkSimplex<Graph, int64_t, int64_t>;
using Terms = std::array<int64_t, 9>;
using Masses = std::vector<int64_t>;

template <class Item>
struct ArrayMap {
    using Key = Item;
    using Value = int64_t;
    const int64_t* values;
    Value operator[](Key item) const { return values[Graph::id(item)]; }
};

class Transport {
    struct Shape {
        Graph graph;
        std::unique_ptr<Simplex> simplex;
    };
    // Larger shapes seldom come twice, and their solvers would fill the memory.
    static constexpr size_t reused_side = 32;
    std::vector<Shape> shapes = std::vector<Shape>(reused_side * reused_side);
    Masses supplies;
    bool arc_mixing;

public:
    explicit Transport(bool arc_mixing) : arc_mixing(arc_mixing) {}

    // The least cost of moving `a` onto `b`, each scaled to a mass of one.
    double solve(const Masses& a, const Masses& b, const std::vector<int64_t>& costs) {
        const size_t n = a.size(), m = b.size();
        const int64_t total_a = std::accumulate(a.begin(), a.end(), int64_t{0});
        const int64_t total_b = std::accumulate(b.begin(), b.end(), int64_t{0});
        const double total = double(total_a) * total_b;
        if (n == 1 || m == 1) {
            double sum = 0;
            for (size_t i = 0; i < n; ++i)
                for (size_t j = 0; j < m; ++j) sum += double(a[i]) * b[j] * costs[i * m + j];
            return sum / total;
        }
        supplies.clear();
        for (int64_t mass : a) supplies.push_back(mass * total_b);
        for (int64_t mass : b) supplies.push_back(-mass * total_a);
        if (n < reused_side && m < reused_side) return run(shapes[n * reused_side + m], n, m, costs) / total;
        Shape shape;
        return run(shape, n, m, costs) / total;
    }

private:
    double run(Shape& shape, int n, int m, const std::vector<int64_t>& costs) {
        if (!shape.simplex) {
            std::vector<std::pair<int, int>> arcs;
            arcs.reserve(costs.size());
            for (int i = 0; i < n; ++i)
                for (int j = 0; j < m; ++j) arcs.emplace_back(i, n + j);
            shape.graph.build(n + m, arcs.begin(), arcs.end());
            shape.simplex = std::make_unique<Simplex>(shape.graph, arc_mixing);
        }
        Simplex& simplex = *shape.simplex;
        simplex.costMap(ArrayMap<Graph::Arc>{costs.data()}).supplyMap(ArrayMap<Graph::Node>{supplies.data()});
        return simplex.run() == Simplex::OPTIMAL ? simplex.totalCost<double>() : NAN;
    }
};

// A form, with each set of term counts replaced by its number.
struct Form {
    int objective;
    std::vector<int> terms, rhs;
    Masses repeats;

    bool operator<(const Form& other) const {
        return std::tie(objective, terms, rhs, repeats) <
               std::tie(other.objective, other.terms, other.rhs, other.repeats);
    }
};

class Metric {
    struct Cells {
        std::vector<int> places;
        Masses counts;
    };
    // Outer costs are whole multiples of 1 / scale.
    static constexpr int64_t scale = int64_t{1} << 40;
    std::vector<Cells> cells;
    std::vector<int64_t> known, inner_costs, outer_costs;
    Transport transport;

    int64_t inner(int p, int q) {
        int64_t& distance = known[std::max<size_t>(p, q) * (std::max(p, q) + 1) / 2 + std::min(p, q)];
        if (distance >= 0) return distance;
        if (p == q) return distance = 0;
        const Cells &a = cells[p], &b = cells[q];
        if (a.counts.empty() || b.counts.empty()) return distance = 2 * scale;
        inner_costs.clear();
        for (int i : a.places)
            for (int j : b.places) inner_costs.push_back((i / 3 != j / 3) + (i % 3 != j % 3));
        return distance = std::llround(transport.solve(a.counts, b.counts, inner_costs) * scale);
    }

public:
    Metric(const std::map<Terms, int>& numbers, bool arc_mixing)
        : cells(numbers.size()), known(numbers.size() * (numbers.size() + 1) / 2, -1), transport(arc_mixing) {
        for (const auto& [terms, number] : numbers)
            for (int place = 0; place < 9; ++place)
                if (terms[place] > 0) {
                    cells[number].places.push_back(place);
                    cells[number].counts.push_back(terms[place]);
                }
    }

    double distance(const Form& a, const Form& b) {
        const double objective = double(inner(a.objective, b.objective)) / scale;
        if (a.terms.empty() || b.terms.empty()) return objective + 3 * (a.terms.size() != b.terms.size());
        outer_costs.clear();
        for (size_t i = 0; i < a.terms.size(); ++i)
            for (size_t j = 0; j < b.terms.size(); ++j)
                outer_costs.push_back(inner(a.terms[i], b.terms[j]) + scale * (a.rhs[i] != b.rhs[j]));
        return objective + transport.solve(a.repeats, b.repeats, outer_costs) / scale;
    }
};

int main(int argc, char** argv) {
    const std::set<std::string> options(argv + 1, argv + argc);
    std::map<Terms, int> numbers;
    const auto read_terms = [&] {
        Terms terms;
        for (int64_t& count : terms) std::cin >> count;
        return numbers.try_emplace(terms, numbers.size()).first->second;
    };
    size_t count;
    std::cin >> count;
    std::map<Form, size_t> groups;
    std::vector<Form> forms;
    std::vector<size_t> group_of;
    while (group_of.size() < count) {
        Form form{read_terms()};
        size_t templates;
        for (std::cin >> templates; form.terms.size() < templates;) {
            form.terms.push_back(read_terms());
            std::cin >> form.rhs.emplace_back() >> form.repeats.emplace_back();
        }
        if (!options.count("merge")) groups.clear();
        const auto [entry, is_new] = groups.try_emplace(form, forms.size());
        if (is_new) forms.push_back(form);
        group_of.push_back(entry->second);
    }

    const auto start = std::chrono::steady_clock::now();
    Metric metric(numbers, options.count("mix"));
    const size_t n = forms.size();
    std::vector<double> matrix(n * n);
    for (size_t i = 0; i < n; ++i)
        for (size_t j = 0; j < i; ++j) matrix[i * n + j] = matrix[j * n + i] = metric.distance(forms[i], forms[j]);
    std::printf("%.17g\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());

    for (size_t i : group_of)
        for (size_t j : group_of) std::printf("%.17g\n", matrix[i * n + j]);
}
