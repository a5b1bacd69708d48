#include "graph/arrangement.hpp"

#include <algorithm>

namespace sconce::studio::graph {
namespace {

constexpr float column_width = node_width + 52;
/// Keeps the work in step with the wires, however long they are.
constexpr size_t most_crossed_columns = 16;

/// Goes from the outputs back, depth first. A node comes after all that use it, or in a loop when
/// nothing else is left.
class Walk {
public:
    explicit Walk(const Diagram& diagram)
        : columns(diagram.nodes.size()), _diagram(diagram), _users(columns.size()),
          _done(columns.size()) {
        for (const Node& node : diagram.nodes) {
            for (const std::optional<size_t>& wire : node.wires) {
                if (wire) {
                    ++_users[diagram.wires[*wire].from.node];
                }
            }
        }

        for (const int round : {0, 1, 2}) {
            for (size_t place = 0; place < columns.size(); ++place) {
                const bool ready =
                    _users[place] == 0 && (round == 1 || diagram.nodes[place].reached);
                if (!_done[place] && (ready || round == 2)) {
                    start_at(place);
                }
            }
        }
    }

    std::vector<size_t> order;
    std::vector<size_t> columns; ///< From the right.

private:
    void start_at(size_t first) {
        for (std::vector<size_t> stack{first}; !stack.empty();) {
            const size_t place = order.emplace_back(stack.back());
            stack.pop_back();
            _done[place] = true;

            const auto& wires = _diagram.nodes[place].wires;
            for (size_t input = wires.size(); input-- > 0;) {
                const size_t source =
                    wires[input] ? _diagram.wires[*wires[input]].from.node : place;
                if (_done[source]) {
                    continue;
                }
                columns[source] = std::max(columns[source], columns[place] + 1);
                if (--_users[source] == 0) {
                    stack.push_back(source);
                }
            }
        }
    }

    const Diagram& _diagram;
    std::vector<size_t> _users; ///< That have not come yet.
    std::vector<bool> _done;
};

} // namespace

std::vector<ImVec2> arrangement_of(const Diagram& diagram) {
    const Walk walk(diagram);
    const std::vector<size_t>& columns = walk.columns;
    const size_t last = columns.empty() ? 0 : *std::max_element(columns.begin(), columns.end());

    std::vector<ImVec2> positions(columns.size());
    std::vector<std::optional<float>> wanted(columns.size());
    std::vector<float> floors(last + 1);
    for (const size_t place : walk.order) {
        const Node& node = diagram.nodes[place];
        const size_t column = columns[place];
        const float top = std::max(wanted[place].value_or(0), floors[column]);
        positions[place] = {static_cast<float>(last - column) * column_width, top};
        floors[column] = top + node.height() + node_gap;

        for (size_t input = 0; input < node.wires.size(); ++input) {
            const size_t source =
                node.wires[input] ? diagram.wires[*node.wires[input]].from.node : place;
            const size_t end = std::min(columns[source], column + most_crossed_columns);
            const float level = top + node.input_y(input);
            if (!wanted[source]) {
                wanted[source] = end > column + 1 ? level - title_height / 2 : top;
            }
            // A later input's wire passes below the nodes that feed the earlier ones.
            for (size_t crossed = column + 1; crossed < end && input == 0; ++crossed) {
                floors[crossed] = std::max(floors[crossed], level + node_gap);
            }
        }
    }
    return positions;
}

} // namespace sconce::studio::graph
