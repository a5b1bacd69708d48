#include "graph/live_preview.hpp"

#include "session/session.hpp"
#include "ui/widgets.hpp"

namespace sconce::studio::graph {

void LivePreview::follow(const Board& board) {
    const Diagram& diagram = board.diagram;
    _behind = !board.works();
    if (_behind) {
        if (_shader.empty()) {
            _stage.refuse("the graph has a fault");
        }
        return;
    }

    // Moving a node, or working on one that no output uses, compiles nothing.
    Chosen reached;
    _animated = false;
    for (const Node& node : diagram.nodes) {
        if (node.reached) {
            reached.nodes.insert(node.id);
            _animated = _animated || node.type.name == "time";
        }
    }
    Json shader = fragment_of(diagram, reached);
    for (Json& node : shader.find("nodes")->items()) {
        node.erase("pos");
    }

    const std::string text = shader.dump();
    _compiled = std::exchange(_shader, text) == text && _compiled;
    _origin = {.file = board.document.path()};
    _blends = _blends && diagram.target == "mesh3d";
}

void LivePreview::show_plain() {
    const auto& graphs = _session.context().require<sconce_graphs>();
    const auto& materials = _session.context().require<sconce_materials>();
    const Owned<sconce_graph> graph = own(graphs, graphs.create, graphs.destroy);
    const sconce_origin origin = _origin.view();
    sconce_graph_outputs outputs;
    check(graphs.read(graphs.self, graph, _shader.c_str(), &origin, &outputs));

    sconce_material material{};
    check(graphs.create_material(graphs.self, graph, &outputs, &material));
    _stage.show({materials.self, materials.release, material},
                outputs.target == SCONCE_GRAPH_MESH3D);
}

/// Only a material's text can ask for blending, so this one names the graph's document.
void LivePreview::show_blended() {
    const auto& materials = _session.context().require<sconce_materials>();
    const std::string text =
        Json::object({{"shader", _origin.file}, {"alphaMode", "blend"}}).dump();
    _stage.show(own(materials, materials.create, materials.release, text.c_str(), nullptr), true);
}

void LivePreview::compile() {
    const Outcome outcome = _session.attempt([&] { _blends ? show_blended() : show_plain(); });
    if (!outcome) {
        _stage.refuse(cause_of(outcome));
    }
}

void LivePreview::draw_caption() {
    ImGui::AlignTextToFramePadding();
    label(_behind ? "Last good" : "Preview", _behind ? color::warning : color::dim, Font::small);
    tooltip(_behind ? "The graph has a fault, so this is its last shader that worked."
                    : "Drop a texture here to see the shader on it.");
    publish("graph/preview/state", _behind ? "last good" : "live");

    const float button = ImGui::GetFrameHeight();
    const float shapes = _stage.is_mesh() ? button + MaterialStage::shapes_width() : 0;
    if (_animated) {
        ImGui::SameLine(ImGui::GetWindowWidth() - px(6) - shapes - button);
        if (icon_button("graph/preview/play",
                        {.icon = _playing ? icon::pause : icon::play,
                         .tip = _playing ? "Stop the time" : "Run the time"})) {
            _playing = !_playing;
        }
    }
    if (_stage.is_mesh()) {
        ImGui::SameLine(ImGui::GetWindowWidth() - px(6) - shapes);
        if (icon_button("graph/preview/blend",
                        {.icon = icon::adjust,
                         .tip = "Show its alpha, as a material whose alpha mode is blend does",
                         .enabled = !_behind,
                         .on = _blends})) {
            _blends = !_blends;
            _compiled = false;
            _session.request_frame();
        }
        ImGui::SameLine(0, 0);
        _stage.choose_shape("graph/preview");
    }
}

void LivePreview::draw(ImVec2 corner) {
    if (!std::exchange(_compiled, true)) {
        compile();
    }
    if (_animated && _playing && !_behind) {
        _stage.advance(std::min(ImGui::GetIO().DeltaTime, 0.1F));
        _session.request_frame(1.0 / 30);
    }

    ImGui::SetCursorScreenPos(corner);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 5));
    ImGui::BeginChild("preview", card_size() - px(10, 10), true, no_scrolling);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();

    draw_caption();
    _stage.draw("graph/preview", ImGui::GetContentRegionAvail(), true);
    ImGui::EndChild();
}

} // namespace sconce::studio::graph
