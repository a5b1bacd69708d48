#include "graph/canvas.hpp"

#include "graph/literals.hpp"
#include "session/session.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sconce::studio::graph {
namespace {

constexpr double tip_delay = 0.5;
constexpr size_t longest_comment = 4096;

bool extends_choice() {
    return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
}

/// ImGui selects no text by itself in a field of several lines. `UserData` is whether it is done.
int select_all_once(ImGuiInputTextCallbackData* field) {
    if (!std::exchange(*static_cast<bool*>(field->UserData), true)) {
        field->SelectAll();
    }
    return 0;
}

} // namespace

ImVec2 Canvas::spot() const {
    const Box& window = _board.lens.window;
    return _board.lens.to_diagram(_hovered ? ImGui::GetMousePos() : (window.min + window.max) / 2);
}

void Canvas::let_go() {
    _drag = _drag == Drag::pan ? _drag : Drag::none;
    _board.pull = {};
    _loose = {};
    _palette.forget_pin();
}

void Canvas::add_comment() {
    std::optional<Box> around;
    for (const Node& node : _board.diagram.nodes) {
        if (_board.chosen.nodes.contains(node.id)) {
            around = node.box().with(around.value_or(node.box()));
        }
    }

    Comment comment{"Comment", spot()};
    if (around) {
        comment.position = around->grown(16).min - ImVec2(0, title_height);
        comment.size = around->grown(16).max - comment.position;
    }
    Changes changes(_board.diagram);
    changes.add_comment(comment);
    _board.commit(changes);
    _comment = _board.diagram.comments.size();
    _comment_opening = true;
}

void Canvas::cut(const Hit& hit) {
    std::vector<size_t> edges;
    for (size_t index = 0; index < _board.diagram.wires.size(); ++index) {
        const Wire& wire = _board.diagram.wires[index];
        if (hit.wire == index || hit.pin == wire.from || hit.pin == wire.to) {
            edges.push_back(wire.edge);
        }
    }
    if (!edges.empty()) {
        Changes changes(_board.diagram);
        changes.cut(edges);
        _board.commit(changes);
    }
}

void Canvas::grab(const Hit& hit) {
    Chosen& chosen = _board.chosen;
    const auto choose = [&](auto& set, const auto& member) {
        if (!extends_choice() && !set.contains(member)) {
            chosen = {};
        }
        if (!set.insert(member).second && extends_choice()) {
            set.erase(member);
        }
    };

    if (hit.node) {
        choose(chosen.nodes, _board.diagram.nodes[*hit.node].id);
    } else {
        choose(chosen.comments, *hit.comment);
    }
    _board.pull.moved = with_contents(_board.diagram, chosen);
    _drag = Drag::move;
}

void Canvas::press(const Hit& hit) {
    _start = _board.lens.to_diagram(ImGui::GetMousePos());
    _moved = false;
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (_button != ImGuiMouseButton_Left) {
        _drag = Drag::pan;
    } else if (ImGui::GetIO().KeyAlt) {
        cut(hit);
    } else if (hit.pin) {
        const Diagram& diagram = _board.diagram;
        const std::optional<size_t> held =
            hit.pin->output ? std::nullopt : diagram.nodes[hit.pin->node].wires[hit.pin->index];
        _loose =
            held ? Loose{diagram.wires[*held].from, diagram.wires[*held].edge} : Loose{*hit.pin};
        _drag = Drag::wire;
    } else if (hit.grip) {
        _board.pull.resized = hit.comment;
        _drag = Drag::resize;
    } else if (hit.comment && twice) {
        _comment = hit.comment;
        _comment_opening = true;
    } else if (hit.node || hit.comment) {
        grab(hit);
    } else if (twice) {
        add_node();
    } else {
        _before_box = _board.chosen = extends_choice() ? _board.chosen : Chosen();
        _drag = Drag::box;
    }
}

void Canvas::follow_pointer(const Hit& hit) {
    Lens& lens = _board.lens;
    const ImVec2 point = lens.to_diagram(ImGui::GetMousePos());
    _moved = _moved || length_of(point - _start) * lens.scale() > px(3);
    if (!_moved || !ImGui::IsMousePosValid()) {
        return;
    }

    if (_drag == Drag::pan) {
        lens.corner = lens.corner - (point - _start);
    } else if (_drag == Drag::move || _drag == Drag::resize) {
        _board.pull.offset = point - _start;
    } else if (_drag == Drag::box) {
        _board.chosen = with_boxed(_board.diagram, _before_box, Box::between(_start, point));
    } else if (const std::optional<Pin> target = target_at(_board, _loose.anchor, hit);
               target != _loose.target) {
        _loose.target = target;
        _loose.objection.reset();
        if (target) {
            Changes trial(_board.diagram);
            trial.connect(_loose.anchor, *target, _loose.lifted);
            _loose.objection = _board.objection(trial);
        }
    }
}

void Canvas::drop_wire() {
    Changes changes(_board.diagram);
    if (_loose.target) {
        changes.connect(_loose.anchor, *_loose.target, _loose.lifted);
        _board.commit(changes);
    } else if (_loose.lifted) {
        changes.cut({&*_loose.lifted, 1});
        _board.commit(changes);
    } else if (_hovered && !hit_at(_board, ImGui::GetMousePos()).node) {
        _palette.open(spot(), _loose.anchor);
    }
}

void Canvas::release() {
    if (_drag == Drag::pan && !_moved && _button == ImGuiMouseButton_Right) {
        add_node();
    } else if (_moved && _drag == Drag::wire) {
        drop_wire();
    } else if (_moved && (_drag == Drag::move || _drag == Drag::resize)) {
        Changes changes(_board.diagram);
        changes.move(_board.pull.moved, _board.pull.offset);
        if (const std::optional<size_t> index = _board.pull.resized) {
            const Box box = _board.box_of_comment(*index);
            changes.set_comment(*index,
                                {_board.diagram.comments[*index].text, box.min, box.max - box.min});
        }
        _board.commit(changes);
    }

    _drag = Drag::none;
    _board.pull = {};
    _loose = {};
}

/// This item comes after the nodes' fields, so they have the pointer first.
void Canvas::respond(const Hit& hit) {
    const Box& window = _board.lens.window;
    ImGui::SetCursorScreenPos(window.min);
    ImGui::InvisibleButton("surface", window.max - window.min,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    name_item("graph/canvas");

    if (ImGui::IsItemActivated()) {
        _button = ImGuiMouseButton_Left;
        for (const ImGuiMouseButton other : {ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
            _button = ImGui::IsMouseClicked(other) ? other : _button;
        }
        press(hit);
        _board.session.request_frame();
    } else if (_drag != Drag::none && ImGui::IsKeyPressed(SCONCE_KEY_ESCAPE)) {
        let_go();
    } else if (_drag != Drag::none && !ImGui::IsMouseDown(_button)) {
        release();
    } else if (_drag == Drag::none && ImGui::IsItemHovered()) {
        tell_of(hit);
    }
}

void Canvas::paint(const Hit& hit) {
    const Lens& lens = _board.lens;
    paint_grid(lens);
    paint_comments(_board, hit);
    paint_wires(_board, hit, _moved ? _loose.lifted : std::nullopt);

    for (size_t place = 0; place < _board.diagram.nodes.size(); ++place) {
        const Box box = lens.to_screen(_board.box_of(place));
        if (lens.window.meets(box.grown(px(8)))) {
            const bool covered = hit.node && hit.node != place && box.holds(ImGui::GetMousePos());
            paint_node(_board, place, hit);
            edit_literals(_board, place, !covered || ImGui::IsAnyItemActive());
        }
    }
    if (_moved) {
        paint_drag();
    }
}

void Canvas::paint_drag() const {
    const Lens& lens = _board.lens;
    if (_drag == Drag::box) {
        const auto [min, max] = Box::between(lens.to_screen(_start), ImGui::GetMousePos());
        ImGui::GetWindowDrawList()->AddRectFilled(min, max, with_alpha(color::accent, 20));
        ImGui::GetWindowDrawList()->AddRect(min, max, with_alpha(color::accent, 160));
    } else if (_drag == Drag::wire) {
        const ImVec2 fixed = lens.to_screen(_board.point_of(_loose.anchor));
        const ImVec2 free =
            _loose.target ? lens.to_screen(_board.point_of(*_loose.target)) : ImGui::GetMousePos();
        const bool forward = _loose.anchor.output;
        paint_wire(lens, forward ? fixed : free, forward ? free : fixed,
                   _loose.objection ? color::error : color::accent, _loose.target.has_value());
        if (_loose.objection) {
            explain(gist_of(*_loose.objection), color::error, _loose.objection->fix);
            publish("graph/objection", _loose.objection->code);
        }
    }
}

void Canvas::tell_of(const Hit& hit) {
    if (hit.grip) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNWSE);
    }
    const double now = ImGui::GetTime();
    _resting_since = length_of(ImGui::GetIO().MouseDelta) > 0 ? now : _resting_since;
    if (!hit.node) {
        return;
    }

    const Node& node = _board.diagram.nodes[*hit.node];
    if (!hit.pin && !node.faults.empty()) {
        const Fault& fault = _board.diagram.faults[node.faults.front()];
        explain(gist_of(fault), fault.blocks ? color::error : color::warning,
                fault.blocks ? fault.fix : "No output uses this node, so the shader still works.");
    } else if (now - _resting_since < tip_delay) {
        _board.session.request_frame(tip_delay);
    } else if (hit.pin && !hit.pin->output) {
        const NodeType::Input& input = node.type.inputs[hit.pin->index];
        explain(input.name, color::text,
                fmt::format("Takes {}.", input.types.empty() ? "any type" : input.types));
    } else {
        explain(fmt::format("{} ({})", node.id, node.type.name), color::text, node.type.summary);
    }
}

void Canvas::edit_comment() {
    if (!_comment || *_comment >= _board.diagram.comments.size()) {
        return;
    }

    Comment comment = _board.diagram.comments[*_comment];
    const bool opening = std::exchange(_comment_opening, false);
    if (opening) {
        _comment_selected = false;
        _comment_text = comment.text;
        _comment_text.resize(comment.text.size() + longest_comment);
        ImGui::OpenPopup("comment");
        ImGui::SetNextWindowPos(_board.lens.to_screen(comment.position));
    }

    bool open = ImGui::BeginPopup("comment");
    if (open) {
        if (opening) {
            ImGui::SetKeyboardFocusHere();
        }
        if (ImGui::InputTextMultiline(
                "##text", _comment_text.data(), _comment_text.size(), px(260, 72),
                ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CtrlEnterForNewLine |
                    ImGuiInputTextFlags_CallbackAlways,
                select_all_once, &_comment_selected) ||
            ImGui::IsItemDeactivated()) {
            ImGui::CloseCurrentPopup();
            open = false;
        }
        name_item("graph/comment/text");
        label("Ctrl+Enter starts a new line.", color::faint, Font::small);
        ImGui::EndPopup();
    }

    if (!open) {
        _comment_text.resize(_comment_text.find('\0'));
        if (std::exchange(comment.text, _comment_text) != _comment_text) {
            Changes changes(_board.diagram);
            changes.set_comment(*_comment, comment);
            _board.commit(changes);
        }
        _comment.reset();
    }
}

void Canvas::draw() {
    const ImGuiIO& input = ImGui::GetIO();
    _hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (_hovered && input.MouseWheel != 0) {
        _board.lens.zoom_at(input.MousePos, std::pow(1.15F, input.MouseWheel));
    }

    Hit hit = _hovered ? hit_at(_board, input.MousePos) : Hit();
    if (_drag != Drag::none) {
        follow_pointer(hit);
        hit = {.pin = _loose.target};
    }

    paint(hit);
    respond(hit);
    _palette.draw(_board);
    edit_comment();
}

} // namespace sconce::studio::graph
