#include "image/image_editor.hpp"

#include "image/image_pane.hpp"
#include "lit_preview/lit_preview.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

namespace sconce::studio {
namespace {

class ImageEditor : public Editor {
public:
    ImageEditor(Session& session, const Asset& asset)
        : _session(session), _path(asset.path), _pane(session, asset),
          _preview(session, asset.path) {}

    void draw() override;
    void reveal(const Origin& place) override {
        if (place.node.starts_with('#')) {
            _pane.choose_frame(place.node.substr(1));
        }
    }
    /// A height's settings can be changed from the tab of a texture that uses it.
    [[nodiscard]] std::vector<std::string> documents() const override {
        std::vector<std::string> paths{_path + ".meta"};
        if (const std::string& height = _preview.height_path();
            !height.empty() && height != _path) {
            paths.push_back(height + ".meta");
        }
        return paths;
    }

private:
    Session& _session;
    std::string _path;
    ImagePane _pane;
    LitPreview _preview;
    std::optional<bool> _lit; ///< Until the user says, it is shown where there are maps to see.
    float _preview_width = 0;
};

void ImageEditor::draw() {
    _pane.follow();
    const TextureArtifact* shape = _pane.is_file() ? _pane.shape() : nullptr;
    const bool possible = shape != nullptr && LitPreview::suits(shape->role);
    const bool lit = possible && _lit.value_or(_preview.has_maps(*shape));

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float wanted = _preview_width > 0 ? _preview_width : room.x * 0.44F;
    const float width = std::floor(std::clamp(wanted, room.x * 0.2F, room.x * 0.8F));
    const float rest = lit ? room.x - width - 1 : room.x;

    ImGui::BeginChild("pixels", {rest, 0}, false, no_scrolling);
    _pane.draw(ImGui::GetFrameHeight(), [&] {
        if (icon_button(
                "image/lit",
                {.icon = icon::light, .tip = "Lit preview", .enabled = possible, .on = lit})) {
            _lit = !lit;
            _session.request_frame();
        }
    });
    ImGui::EndChild();
    if (!lit) {
        return;
    }

    ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(rest, 0),
                                              corner + ImVec2(rest + 1, room.y), color::backdrop);
    ImGui::SetCursorScreenPos(corner + ImVec2(rest + 1, 0));
    ImGui::BeginChild("lit", {0, 0}, false, no_scrolling);
    _preview.draw(*shape, _pane.frame() != nullptr ? _pane.frame()->name : "");
    ImGui::EndChild();

    ImGui::SetCursorScreenPos(corner + ImVec2(rest - px(2), 0));
    ImGui::BeginChild("divider", {px(5), room.y}, false, no_scrolling);
    float dragged = width;
    splitter("image/splitter", ImGui::GetWindowPos(), {px(5), room.y}, true, dragged, -1);
    _preview_width = dragged != width ? std::max(dragged, 1.0F) : _preview_width;
    ImGui::EndChild();
}

} // namespace

void add_image_editor(Session& session) {
    session.workspace().add_editor_kind(
        {"Image",
         [](const Asset& asset) { return asset.kind == "texture" || asset.kind == "atlas"; },
         [&session](const Asset& asset) { return std::make_unique<ImageEditor>(session, asset); }});
}

} // namespace sconce::studio
