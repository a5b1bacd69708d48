#include "font/font_editor.hpp"

#include "preview/preview_view.hpp"
#include "preview/regenerated.hpp"
#include "session/session.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace sconce::studio {
namespace {

constexpr float sizes[] = {12, 16, 20, 24, 32, 48, 72, 128};
constexpr std::array backdrop_names = {"Dark", "Light"};
constexpr float margin = 76;
constexpr float row_gap = 14;

std::string summary_of(Context context, const std::string& path) {
    const auto& imports = context.require<sconce_imports>();
    std::string text;
    check(imports.describe(imports.self, path.c_str(), append_to(text)));
    const Json facts = Json::parse(text, {}, "PLG010");
    return fmt::format("{} {}  \u00b7  {} characters  \u00b7  {} kerning pairs",
                       facts.at("family").string(), facts.at("style").string(),
                       facts.at("characters").dump(), facts.at("kerningPairs").dump());
}

class FontEditor : public Editor {
public:
    FontEditor(Session& session, std::string path)
        : _session(session), _path(std::move(path)), _view(session) {}

    void draw() override;

private:
    struct Row {
        float size;
        float top; ///< In pixels, from that of the first.
        float baseline;
    };

    void draw_toolbar();
    void draw_samples();
    void paint(const View& view, ImVec2 size, float scroll);

    Session& _session;
    std::string _path;
    std::string _sample = "Sphinx of black quartz, judge my vow. 0123456789";
    int _backdrop = 0;
    Regenerated<std::string> _summary;
    std::optional<sconce::Font> _font;
    PreviewView _view;
    std::vector<Row> _rows;
    float _height = 0;
};

void FontEditor::paint(const View& view, ImVec2 size, float scroll) {
    if (!_font) {
        _font = Renderer(_session.context()).load_font(_path.c_str());
    }

    const float ink = _backdrop == 0 ? 0.8F : 0.005F;
    std::vector<sconce_text> texts;
    _rows.clear();
    _height = px(row_gap);
    for (const float em : sizes) {
        sconce_text text{.font = *_font,
                         .text = _sample.c_str(),
                         .color = {ink, ink, ink, 1},
                         .font_size = px(em),
                         .anchor = SCONCE_ANCHOR_BASELINE};
        const sconce_text_extent extent = _font->measure(text);
        const float baseline = std::round(_height + extent.top);
        text.transform[4] = px(margin);
        text.transform[5] = -baseline;
        texts.push_back(text);
        _rows.push_back({em, _height, baseline});
        _height = std::round(_height + extent.height + px(row_gap));
    }

    with_camera(view,
                {.x = size.x / 2, .y = -scroll - size.y / 2, .zoom = 1, .clear = {0, 0, 0, 0}},
                [&] { view.draw_text(texts); });
}

void FontEditor::draw_toolbar() {
    begin_toolbar();
    ImGui::SetNextItemWidth(-px(112));
    ImGui::InputTextWithHint("##sample", "Sample text", &_sample,
                             ImGuiInputTextFlags_AutoSelectAll);
    name_item("font/sample", _sample);
    ImGui::SameLine(0, px(6));
    segments("font/backdrop", backdrop_names, _backdrop);
    end_toolbar();
}

void FontEditor::draw_samples() {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetWindowHeight());
    const bool dark = _backdrop == 0;
    const ImU32 note = dark ? color::faint : rgb(0x8a8d94);
    list.AddRectFilled(corner, corner + size, dark ? color::canvas : rgb(0xf4f2ee));

    const float header = std::round(ImGui::GetFontSize() + px(2 * row_gap));
    const float scroll = ImGui::GetScrollY() - header;
    const ImVec2 start = corner - ImVec2(0, ImGui::GetScrollY()) + px(0, row_gap);
    draw_elided(start + px(12, 0), px(margin), "UI font", note);
    draw_elided(start + px(margin, 0), size.x, _sample, dark ? color::text : rgb(0x101010));
    list.AddRectFilled(corner + ImVec2(0, -scroll - 1), corner + ImVec2(size.x, -scroll),
                       with_alpha(note, 70));

    ImGui::SetCursorScreenPos(corner);
    _view.draw("font/view", size,
               fmt::format("{} {} {} {} {}", scroll, _backdrop, px(1), _session.imports(), _sample),
               [&](const View& view, ImVec2 pixels) { paint(view, pixels, scroll); });
    for (const Row& row : _rows) {
        const float baseline = corner.y + row.baseline - scroll;
        draw_elided({corner.x + px(12), baseline - ImGui::GetFont()->Ascent}, px(margin),
                    fmt::format("{:g} px", row.size), note);
        name_area(fmt::format("font/size/{:g}", row.size),
                  corner + ImVec2(px(margin), row.top - scroll), {corner.x + size.x, baseline});
    }

    ImGui::SetCursorPos({0, header + _height});
    ImGui::Dummy({1, 1});
}

void FontEditor::draw() {
    const Asset* asset = _session.assets().find(_path);
    _summary.follow(_session.worker(), std::to_string(asset != nullptr ? asset->version : 0), [&] {
        return [path = _path](Context worker) { return summary_of(worker, path); };
    });

    draw_toolbar();
    const float footer = ImGui::GetFrameHeight() + px(6);
    const float height = std::floor(std::max(ImGui::GetContentRegionAvail().y - footer, px(20)));
    const ImVec2 below = ImGui::GetCursorScreenPos() + ImVec2(0, height);
    ImGui::BeginChild("samples", {0, height});
    draw_samples();
    ImGui::EndChild();

    const std::string& text =
        _summary.get() != nullptr && _summary.fault().empty() ? *_summary.get() : _summary.fault();
    draw_elided(below + px(12, 7), ImGui::GetWindowWidth() - px(24), text,
                _summary.fault().empty() ? color::dim : color::error);
    publish("font/summary", text);
}

} // namespace

void add_font_editor(Session& session) {
    session.workspace().add_editor_kind(
        {"Font", [](const Asset& asset) { return asset.kind == "font"; },
         [&session](const Asset& asset) {
             return std::make_unique<FontEditor>(session, asset.path);
         }});
}

} // namespace sconce::studio
