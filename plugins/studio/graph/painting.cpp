#include "graph/painting.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sconce::studio::graph {
namespace {

constexpr float least_zoom_with_text = 0.3F;
constexpr float rounding = 5;
constexpr float pin_radius = 4.5F;
constexpr float inset = 11;

/// Text that shrinks with the diagram. `at` is the middle of its left end, or of its right one.
struct Lettering {
    const Lens& lens;
    Font face = Font::regular;

    [[nodiscard]] float size() const { return font(face)->FontSize * lens.zoom; }
    [[nodiscard]] float width(std::string_view text) const {
        return font(face)->CalcTextSizeA(size(), FLT_MAX, 0, text.begin(), text.end()).x;
    }

    void left(ImVec2 at, std::string_view text, ImU32 tint, float limit = FLT_MAX) const {
        const ImVec4 clip(at.x, -FLT_MAX, limit, FLT_MAX);
        if (lens.zoom >= least_zoom_with_text && !text.empty()) {
            ImGui::GetWindowDrawList()->AddText(font(face), size(), {at.x, at.y - size() / 2}, tint,
                                                text.begin(), text.end(), 0, &clip);
        }
    }
    void right(ImVec2 at, std::string_view text, ImU32 tint) const {
        left({at.x - width(text), at.y}, text, tint);
    }
};

/// The colour of the worst fault, or 0.
ImU32 alarm_of(const Diagram& diagram, const Node& node) {
    const auto blocks = [&](size_t fault) { return diagram.faults[fault].blocks; };
    if (std::any_of(node.faults.begin(), node.faults.end(), blocks)) {
        return color::error;
    }
    return node.faults.empty() ? 0 : color::warning;
}

ImU32 color_of_wire(const Diagram& diagram, const Wire& wire) {
    const Node& from = diagram.nodes[wire.from.node];
    const Node& to = diagram.nodes[wire.to.node];
    if (std::find_first_of(from.faults.begin(), from.faults.end(), to.faults.begin(),
                           to.faults.end()) != from.faults.end()) {
        return alarm_of(diagram, to);
    }
    return with_alpha(color_of_type(from.result), to.reached ? 230 : 120);
}

void paint_pin(const Board& board, Pin pin, const std::string& name, ImU32 tint, bool filled,
               const Hit& hit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float scale = board.lens.scale();
    const ImVec2 centre = board.lens.to_screen(board.point_of(pin));
    const float radius = scale * (hit.pin == pin ? pin_radius + 1.5F : pin_radius);
    list.AddCircleFilled(centre, radius + 1.5F * scale, color::canvas);
    list.AddCircleFilled(centre, radius, tint);
    if (!filled) {
        list.AddCircleFilled(centre, radius - 1.75F * scale, color::canvas);
    }
    name_area(fmt::format("graph/{}/{}/{}", pin.output ? "out" : "in",
                          board.diagram.nodes[pin.node].id, name),
              centre - px(3, 3), centre + px(3, 3));
}

void paint_pins(const Board& board, size_t place, const Hit& hit) {
    const Diagram& diagram = board.diagram;
    const Node& node = diagram.nodes[place];
    const Lettering text{board.lens};
    const ImVec2 indent(inset * board.lens.scale(), 0);

    for (size_t index = 0; index < node.type.inputs.size(); ++index) {
        const NodeType::Input& input = node.type.inputs[index];
        const std::optional<size_t> wire = node.wires[index];
        const Pin pin{place, index, false};
        const ImVec2 at = board.lens.to_screen(board.point_of(pin));
        const std::string& type =
            wire ? diagram.nodes[diagram.wires[*wire].from.node].result : input.types;
        paint_pin(board, pin, input.name, color_of_type(type), wire.has_value(), hit);
        text.left(at + indent, input.name, color::text);
        if (!wire && node.output_rows() == 0) {
            text.right(at + ImVec2(node_width * board.lens.scale(), 0) - indent,
                       input.fallback.empty() ? "needed" : input.fallback, color::faint);
        }
    }

    for (size_t index = 0; index < node.type.outputs.size(); ++index) {
        const Pin pin{place, index, true};
        paint_pin(board, pin, node.type.outputs[index], color_of_type(node.result), true, hit);
        if (node.output_rows() > 0) {
            text.right(board.lens.to_screen(board.point_of(pin)) - indent, node.type.outputs[index],
                       color::text);
        }
    }
}

std::string codes_of(const Diagram& diagram, const Node& node) {
    std::string codes;
    for (const size_t fault : node.faults) {
        codes += (codes.empty() ? "" : " ") + diagram.faults[fault].code;
    }
    return codes;
}

} // namespace

std::array<ImVec2, 4> curve_of(const Lens& lens, ImVec2 from, ImVec2 to) {
    const float across = to.x - from.x;
    const float reach = across >= 0 ? std::max(across / 2, 24 * lens.scale())
                                    : std::min(60 * lens.scale() - across / 2, 200 * lens.scale());
    return {from, from + ImVec2(reach, 0), to - ImVec2(reach, 0), to};
}

ImU32 color_of_group(std::string_view group) {
    constexpr std::pair<std::string_view, ImU32> colors[] = {
        {"Inputs", rgb(0x2f6463)},  {"Values", rgb(0x45633a)},   {"Maths", rgb(0x3a5078)},
        {"Vectors", rgb(0x574779)}, {"Patterns", rgb(0x78456a)}, {"Outputs", rgb(0x86592a)}};
    for (const auto& [name, tint] : colors) {
        if (name == group) {
            return tint;
        }
    }
    return rgb(0x4a4e59);
}

ImU32 color_of_type(std::string_view type) {
    constexpr std::pair<std::string_view, ImU32> colors[] = {{"f32", rgb(0xc3c9d4)},
                                                             {"vec2", rgb(0x7fd0a0)},
                                                             {"vec3", rgb(0x78b4f0)},
                                                             {"vec4", rgb(0xd59cf0)}};
    for (const auto& [name, tint] : colors) {
        if (name == type) {
            return tint;
        }
    }
    return rgb(0x828896);
}

void paint_grid(const Lens& lens) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto& [min, max] = lens.window;
    list.AddRectFilled(min, max, color::canvas);

    const float step = (lens.zoom < 0.4F ? 160.0F : 40.0F) * lens.scale();
    const ImVec2 start = lens.corner * lens.scale();
    const ImVec2 first = min - ImVec2(std::fmod(start.x, step), std::fmod(start.y, step));
    const auto count = static_cast<int>(std::max(max.x - min.x, max.y - min.y) / step) + 2;
    for (int line = 0; line < count; ++line) {
        const float x = std::round(first.x + static_cast<float>(line) * step);
        const float y = std::round(first.y + static_cast<float>(line) * step);
        list.AddRectFilled({x, min.y}, {x + 1, max.y}, rgb(0x1e2025));
        list.AddRectFilled({min.x, y}, {max.x, y + 1}, rgb(0x1e2025));
    }
}

void paint_comments(const Board& board, const Hit& hit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float scale = board.lens.scale();
    for (size_t index = 0; index < board.diagram.comments.size(); ++index) {
        const auto [min, max] = board.lens.to_screen(board.box_of_comment(index));
        if (!board.lens.window.meets({min, max})) {
            continue;
        }

        const std::string_view text = board.diagram.comments[index].text;
        const ImVec2 title(max.x, min.y + title_height * scale);
        const bool hovered = hit.comment == index;
        list.AddRectFilled(min, max, rgb(0x8fa3c8, 14), rounding * scale);
        list.AddRectFilled(min, title, rgb(0x8fa3c8, hovered && !hit.grip ? 44 : 26),
                           rounding * scale, ImDrawFlags_RoundCornersTop);
        list.AddRect(min, max,
                     board.chosen.comments.contains(index) ? color::accent : rgb(0x8fa3c8, 50),
                     rounding * scale);
        const float grip = std::max(12 * scale, px(7));
        list.AddTriangleFilled(max - ImVec2(grip, 2), max - ImVec2(2, grip), max - ImVec2(2, 2),
                               hovered && hit.grip ? color::text : color::faint);

        const size_t line_end = std::min(text.find('\n'), text.size());
        Lettering{board.lens, Font::bold}.left({min.x + inset * scale, (min.y + title.y) / 2},
                                               text.substr(0, line_end), color::text, max.x - 4);
        if (line_end < text.size() && board.lens.zoom >= least_zoom_with_text) {
            const ImVec4 clip(min.x, min.y, max.x, max.y);
            list.AddText(font(Font::regular), Lettering{board.lens}.size(),
                         {min.x + inset * scale, title.y + 4 * scale}, color::dim,
                         text.begin() + line_end + 1, text.end(), max.x - min.x - 2 * inset * scale,
                         &clip);
        }
        name_area(fmt::format("graph/comment/{}", index), min, title, text);
        name_area(fmt::format("graph/comment/{}/grip", index), max - ImVec2(grip, grip), max);
    }
}

void paint_wire(const Lens& lens, ImVec2 from, ImVec2 to, ImU32 tint, bool bold) {
    const auto [first, second, third, last] = curve_of(lens, from, to);
    if (lens.window.meets(Box::between(first, last).with(Box::between(second, third)))) {
        ImGui::GetWindowDrawList()->AddBezierCubic(
            first, second, third, last, tint, std::max((bold ? 3.5F : 2) * lens.scale(), 1.25F));
    }
}

void paint_wires(const Board& board, const Hit& hit, std::optional<size_t> lifted) {
    for (size_t index = 0; index < board.diagram.wires.size(); ++index) {
        const Wire& wire = board.diagram.wires[index];
        if (wire.edge != lifted) {
            paint_wire(board.lens, board.lens.to_screen(board.point_of(wire.from)),
                       board.lens.to_screen(board.point_of(wire.to)),
                       color_of_wire(board.diagram, wire), hit.wire == index);
        }
    }
}

void paint_node(const Board& board, size_t place, const Hit& hit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Node& node = board.diagram.nodes[place];
    const float scale = board.lens.scale();
    const float corner = rounding * scale;
    const auto [min, max] = board.lens.to_screen(board.box_of(place));
    const ImVec2 title(max.x, std::min(std::round(min.y + title_height * scale), max.y));
    const ImU32 alarm = alarm_of(board.diagram, node);

    list.AddRectFilled(min + ImVec2(0, 2 * scale), max + ImVec2(1, 3) * scale, rgb(0, 80), corner);
    list.AddRectFilled(min, max, rgb(0x282b32), corner);
    list.AddRectFilled(min, title,
                       with_alpha(color_of_group(node.type.group), node.reached ? 255 : 110),
                       corner, node.height() > title_height ? ImDrawFlags_RoundCornersTop : 0);
    if (alarm != 0) {
        list.AddRect(min, max, alarm, corner, 0, std::max(2 * scale, 1.5F));
    } else if (hit.node == place) {
        list.AddRect(min, max, color::faint, corner);
    }
    if (board.chosen.nodes.contains(node.id)) {
        const auto [outer_min, outer_max] = Box{min, max}.grown(alarm != 0 ? px(3) : 1);
        list.AddRect(outer_min, outer_max, color::accent, corner + 1, 0, px(1.5F));
    }

    const float middle = (min.y + title.y) / 2;
    const ImVec2 end(max.x - inset * scale, middle);
    const Lettering note{board.lens, Font::small};
    const std::string_view mark = alarm == color::error ? icon::error : icon::warning;
    const std::string_view aside = alarm != 0 ? mark : node.result;
    note.right(end, aside, alarm != 0 ? alarm : rgb(0xffffff, 150));
    Lettering{board.lens, Font::bold}.left({min.x + inset * scale, middle}, node.type.name,
                                           node.reached ? rgb(0xf4f5f7) : color::text,
                                           end.x - note.width(aside) - 2);

    paint_pins(board, place, hit);
    name_area("graph/node/" + node.id, min, title, codes_of(board.diagram, node));
}

void explain(std::string_view title, ImU32 tint, std::string_view text) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 7));
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(320));
    label(title, tint, Font::bold);
    if (!text.empty()) {
        label(text, color::dim);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

std::string gist_of(const Fault& fault) {
    const size_t end = fault.message.starts_with("node '") ? fault.message.find("): ") : 0;
    return capitalised(fault.message.substr(end == 0 || end == std::string::npos ? 0 : end + 3));
}

} // namespace sconce::studio::graph
