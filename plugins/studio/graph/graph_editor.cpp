#include "graph/graph_editor.hpp"

#include "graph/arrangement.hpp"
#include "graph/canvas.hpp"
#include "graph/live_preview.hpp"
#include "session/session.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

namespace sconce::studio {
namespace graph {
namespace {

constexpr std::array target_labels = {"Sprite", "Mesh"};
constexpr std::array targets = {"sprite2d", "mesh3d"};
constexpr size_t most_listed_faults = 3;
constexpr float least_first_zoom = 0.6F;

class GraphEditor : public Editor {
public:
    GraphEditor(Session& session, const std::string& path)
        : _board(session, path), _canvas(_board), _preview(session) {}

    void draw() override;
    void reveal(const Origin& place) override { _revealed = place.node; }
    [[nodiscard]] bool can(Action action) const override;
    void perform(Action action) override;

private:
    void follow();
    void draw_toolbar();
    void draw_canvas(float height);
    void draw_faults(const std::vector<const Fault*>& faults);
    void draw_unreadable();
    void take_keys();

    void arrange();
    void fit(float least = 0);
    void go_to(const std::string& id);
    void paste(const std::string& text, std::optional<ImVec2> corner);

    Board _board;
    Canvas _canvas;
    LivePreview _preview;
    bool _shows_preview = true;
    bool _fitted = false;
    std::string _revealed;
};

void GraphEditor::follow() {
    if (_board.follow()) {
        _canvas.let_go();
        _preview.follow(_board);
    }
}

bool GraphEditor::can(Action action) const {
    switch (action) {
    case Action::search:
    case Action::paste:
        return _board.reading.ok;
    case Action::remove:
    case Action::duplicate:
    case Action::cut:
    case Action::copy:
        return !_board.chosen.empty();
    default:
        return false;
    }
}

void GraphEditor::perform(Action action) {
    follow();
    const std::string fragment = fragment_of(_board.diagram, _board.chosen).pretty();
    if (action == Action::search) {
        _canvas.add_node();
    } else if (action == Action::duplicate) {
        paste(fragment, std::nullopt);
    } else if (action == Action::paste) {
        const char* text = ImGui::GetClipboardText();
        paste(text != nullptr ? text : "", _canvas.spot());
    } else if (action != Action::remove) {
        ImGui::SetClipboardText(fragment.c_str());
    }

    if (action == Action::remove || action == Action::cut) {
        Changes changes(_board.diagram);
        changes.remove(std::exchange(_board.chosen, {}));
        _board.commit(changes);
    }
}

void GraphEditor::paste(const std::string& text, std::optional<ImVec2> corner) {
    Outcome outcome;
    if (const std::optional<Diagram> fragment = _board.read(text, outcome)) {
        Changes changes(_board.diagram);
        _board.chosen =
            changes.paste(*fragment, corner.value_or(fragment->bounds().min + ImVec2(32, 32)));
        _board.commit(changes);
    } else {
        _board.session.notify("The clipboard holds no nodes.");
    }
}

void GraphEditor::arrange() {
    const Diagram& diagram = _board.diagram;
    const std::vector<ImVec2> positions = arrangement_of(diagram);
    Changes changes(diagram);
    for (size_t node = 0; node < positions.size(); ++node) {
        changes.place(node, positions[node]);
    }

    // A comment stays around its nodes.
    for (size_t index = 0; index < diagram.comments.size(); ++index) {
        std::optional<Box> around;
        for (size_t node = 0; node < positions.size(); ++node) {
            const Box old = diagram.nodes[node].box();
            const Box box{positions[node], positions[node] + (old.max - old.min)};
            if (diagram.comments[index].box().holds(old)) {
                around = box.with(around.value_or(box));
            }
        }
        if (around) {
            const ImVec2 corner = around->grown(12).min - ImVec2(0, title_height);
            changes.set_comment(
                index, {diagram.comments[index].text, corner, around->grown(12).max - corner});
        }
    }
    _board.commit(changes);
    _fitted = false;
}

void GraphEditor::fit(float least) {
    Box part = _board.lens.window;
    if (_shows_preview) {
        // The preview has the bottom right corner. Take the strip beside it or the one above it.
        const ImVec2 size = _board.diagram.bounds().grown(24).max - _board.diagram.bounds().min;
        const ImVec2 room = part.max - part.min;
        const ImVec2 rest = room - LivePreview::card_size();
        const bool beside =
            std::min(rest.x / size.x, room.y / size.y) > std::min(room.x / size.x, rest.y / size.y);
        part.max = part.min + (beside ? ImVec2(rest.x, room.y) : ImVec2(room.x, rest.y));
    }
    _board.lens.fit(_board.diagram.bounds(), part, least);
}

void GraphEditor::go_to(const std::string& id) {
    if (const std::optional<size_t> node = _board.diagram.find(id)) {
        _board.chosen = {{id}};
        _board.lens.fit(_board.box_of(*node), _board.lens.window);
    }
}

void GraphEditor::draw_toolbar() {
    begin_toolbar();
    if (button("graph/add", "Add node",
               {.icon = icon::add, .tip = "Or right-click the canvas", .shortcut = "Space"})) {
        _canvas.add_node();
    }
    ImGui::SameLine();
    if (icon_button("graph/add comment", {.icon = icon::comment,
                                          .tip = "Add a comment, around the selected nodes",
                                          .shortcut = "C"})) {
        _canvas.add_comment();
    }
    ImGui::SameLine();
    if (icon_button("graph/arrange", {.icon = icon::tree, .tip = "Arrange the nodes in columns"})) {
        arrange();
    }
    ImGui::SameLine();
    if (icon_button("graph/fit", {.icon = icon::fit, .tip = "Show everything", .shortcut = "F"})) {
        fit();
    }

    toolbar_gap();
    int target = _board.diagram.target == targets[0] ? 0 : 1;
    if (segments("graph/target", target_labels, target)) {
        Changes changes(_board.diagram);
        changes.set_target(targets[target]);
        _board.commit(changes);
    }

    align_right(ImGui::GetFrameHeight());
    if (icon_button("graph/show preview",
                    {.icon = icon::eye, .tip = "Preview", .on = _shows_preview})) {
        _shows_preview = !_shows_preview;
    }
    end_toolbar();
}

void GraphEditor::take_keys() {
    if (ImGui::GetIO().WantTextInput || ImGui::IsAnyItemActive() ||
        !(ImGui::IsWindowFocused() || ImGui::IsWindowHovered())) {
        return;
    }

    if (shortcut(' ')) {
        _canvas.add_node();
    } else if (shortcut('C')) {
        _canvas.add_comment();
    } else if (shortcut('F')) {
        fit();
    } else if (shortcut('A', SCONCE_MODIFIER_CONTROL)) {
        for (const Node& node : _board.diagram.nodes) {
            _board.chosen.nodes.insert(node.id);
        }
        for (size_t index = 0; index < _board.diagram.comments.size(); ++index) {
            _board.chosen.comments.insert(index);
        }
    }
}

void GraphEditor::draw_canvas(float height) {
    ImGui::BeginChild("canvas", {0, height}, false, no_scrolling);
    Lens& lens = _board.lens;
    lens.window = {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
    if (!_fitted && _board.current()) {
        _fitted = true;
        fit(least_first_zoom);
    }
    go_to(std::exchange(_revealed, {}));

    take_keys();
    _canvas.draw();
    if (_board.diagram.nodes.empty() && _board.diagram.comments.empty()) {
        ImGui::SetCursorScreenPos(lens.window.min);
        empty_state(icon::graph, "An empty graph",
                    "Right-click to add nodes, and wire one to output.color.");
    }
    if (_shows_preview) {
        _preview.draw(lens.window.max - LivePreview::card_size());
    }
    ImGui::EndChild();
}

void GraphEditor::draw_faults(const std::vector<const Fault*>& faults) {
    for (size_t index = 0; index < faults.size(); ++index) {
        const Fault& fault = *faults[index];
        const ImVec2 min = ImGui::GetCursorScreenPos();
        const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                          ImGui::GetFrameHeight());
        const std::string name = fmt::format("graph/fault/{}", index);
        const bool clicked = ImGui::InvisibleButton(name.c_str(), size);
        name_item(name, fault.code);

        // A wire that cannot be drawn cannot be picked up either.
        const bool stray = fault.code == "GRF003" && !_board.diagram.stray_edges.empty();
        tooltip(stray ? "Click to remove the wires that lead nowhere." : fault.fix);
        ImGui::GetWindowDrawList()->AddRectFilled(
            min, min + size, with_alpha(color::error, ImGui::IsItemHovered() ? 48 : 28));
        const ImVec2 text = min + ImVec2(px(10), ImGui::GetStyle().FramePadding.y);
        draw_elided(text, px(20), icon::error, color::error);
        draw_elided(text + px(22, 0), size.x - px(40),
                    fmt::format("{}  {}", fault.code, fault.message));
        ImGui::SetCursorScreenPos(min + ImVec2(0, size.y));

        if (clicked && stray) {
            Changes changes(_board.diagram);
            changes.cut(_board.diagram.stray_edges);
            _board.commit(changes);
        } else if (clicked) {
            _revealed = fault.nodes.front();
            _board.session.request_frame();
        }
    }
}

void GraphEditor::draw_unreadable() {
    const std::vector<Problem>& problems = _board.reading.problems;
    const Problem problem = problems.empty() ? Problem() : problems.back();
    begin_body("unreadable");
    callout(icon::error, "This file cannot be read as a graph: " + problem.message, color::error);
    if (button("graph/open as text", "Open as text", {.icon = icon::code})) {
        _board.session.workspace().open(_board.document.path(),
                                        {.line = std::max(problem.origin.line, 1U)});
    }
    end_body();
}

void GraphEditor::draw() {
    follow();
    if (!_board.reading) {
        draw_unreadable();
        return;
    }

    std::vector<const Fault*> faults;
    for (const Fault& fault : _board.diagram.faults) {
        if (fault.blocks && faults.size() < most_listed_faults) {
            faults.push_back(&fault);
        }
    }

    draw_toolbar();
    const float strip = ImGui::GetFrameHeight() * static_cast<float>(faults.size());
    const float height = std::max(ImGui::GetContentRegionAvail().y - strip, px(20));
    const ImVec2 below = ImGui::GetCursorScreenPos() + ImVec2(0, height);
    draw_canvas(height);
    ImGui::SetCursorScreenPos(below);
    draw_faults(faults);
}

} // namespace
} // namespace graph

void add_graph_editor(Session& session) {
    if (session.context().find<sconce_graphs>() == nullptr) {
        return;
    }
    session.workspace().add_editor_kind(
        {"Graph",
         [](const Asset& asset) {
             return !asset.is_folder() && has_extension(asset.path, ".shader");
         },
         [&session](const Asset& asset) {
             return std::make_unique<graph::GraphEditor>(session, asset.path);
         }});
}

} // namespace sconce::studio
