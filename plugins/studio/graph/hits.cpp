#include "graph/hits.hpp"

#include "graph/painting.hpp"

namespace sconce::studio::graph {
namespace {

bool near_curve(const std::array<ImVec2, 4>& curve, ImVec2 pixel) {
    const auto& [a, b, c, d] = curve;
    if (!Box::between(a, d).with(Box::between(b, c)).grown(px(5)).holds(pixel)) {
        return false;
    }

    const int steps = std::min(static_cast<int>(length_of(d - a) / 2), 2000) + 32;
    for (int step = 0; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const float s = 1 - t;
        const ImVec2 point =
            a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
        if (length_of(point - pixel) < px(5)) {
            return true;
        }
    }
    return false;
}

std::optional<Pin> pin_at(const Board& board, size_t place, ImVec2 point) {
    const NodeType& type = board.diagram.nodes[place].type;
    for (const bool output : {false, true}) {
        for (size_t index = 0; index < (output ? type.outputs.size() : type.inputs.size());
             ++index) {
            if (length_of(board.point_of({place, index, output}) - point) < row_height / 2 - 1) {
                return Pin{place, index, output};
            }
        }
    }
    return std::nullopt;
}

} // namespace

Hit hit_at(const Board& board, ImVec2 pixel) {
    const Diagram& diagram = board.diagram;
    const Lens& lens = board.lens;
    const ImVec2 point = lens.to_diagram(pixel);
    for (size_t place = diagram.nodes.size(); place-- > 0;) {
        const Box box = board.box_of(place);
        if (box.grown(row_height / 2).holds(point)) {
            if (const std::optional<Pin> pin = pin_at(board, place, point);
                pin || box.holds(point)) {
                return {.pin = pin, .node = place};
            }
        }
    }

    for (size_t index = diagram.comments.size(); index-- > 0;) {
        const Box box = board.box_of_comment(index);
        const bool grip = length_of(lens.to_screen(box.max) - px(4, 4) - pixel) < px(9);
        if (grip || (box.holds(point) && point.y < box.min.y + title_height)) {
            return {.comment = index, .grip = grip};
        }
    }

    for (size_t index = 0; index < diagram.wires.size(); ++index) {
        const Wire& wire = diagram.wires[index];
        if (near_curve(curve_of(lens, lens.to_screen(board.point_of(wire.from)),
                                lens.to_screen(board.point_of(wire.to))),
                       pixel)) {
            return {.wire = index};
        }
    }
    return {};
}

std::optional<Pin> target_at(const Board& board, Pin anchor, const Hit& hit) {
    const bool output = !anchor.output;
    if (hit.pin && hit.pin->output == output) {
        return hit.pin;
    }
    if (!hit.node || *hit.node == anchor.node) {
        return std::nullopt;
    }

    const NodeType& type = board.diagram.nodes[*hit.node].type;
    const ImVec2 point = board.lens.to_diagram(ImGui::GetMousePos());
    const auto distance = [&](Pin pin) { return length_of(board.point_of(pin) - point); };
    std::optional<Pin> nearest;
    for (size_t index = 0; index < (output ? type.outputs.size() : type.inputs.size()); ++index) {
        const Pin pin{*hit.node, index, output};
        nearest = !nearest || distance(pin) < distance(*nearest) ? pin : nearest;
    }
    return nearest;
}

Chosen with_contents(const Diagram& diagram, Chosen chosen) {
    for (const size_t index : std::set(chosen.comments)) {
        const Box frame = diagram.comments[index].box();
        for (const Node& node : diagram.nodes) {
            if (frame.holds(node.box())) {
                chosen.nodes.insert(node.id);
            }
        }
        for (size_t other = 0; other < diagram.comments.size(); ++other) {
            if (frame.holds(diagram.comments[other].box())) {
                chosen.comments.insert(other);
            }
        }
    }
    return chosen;
}

Chosen with_boxed(const Diagram& diagram, Chosen chosen, const Box& box) {
    for (const Node& node : diagram.nodes) {
        if (box.meets(node.box())) {
            chosen.nodes.insert(node.id);
        }
    }
    for (size_t index = 0; index < diagram.comments.size(); ++index) {
        if (box.holds(diagram.comments[index].box())) {
            chosen.comments.insert(index);
        }
    }
    return chosen;
}

} // namespace sconce::studio::graph
