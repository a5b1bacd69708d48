/// What the Inspector shows of an asset: what it is, its settings, and its ties to others.
#include "inspector/page.hpp"
#include "inspector/settings_form.hpp"
#include "session/workspace.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace sconce::studio {
namespace {

/// Empty for a fact that no row has room for.
std::string fact_text(const Json& value) {
    if (value.is(Json::Type::array)) {
        return value.items().empty() || value.items().front().is(Json::Type::number)
                   ? ""
                   : std::to_string(value.items().size());
    }
    if (value.is(Json::Type::boolean)) {
        return value.boolean() ? "yes" : "no";
    }
    return value.is(Json::Type::string)   ? value.string()
           : value.is(Json::Type::number) ? value.dump()
                                          : "";
}

/// What an asset and its parts are tied to, outside it.
std::vector<const Asset*> ties_of(const Asset& asset, std::vector<const Asset*> Asset::*list) {
    std::vector<const Asset*> ties = asset.*list;
    std::set<const Asset*> seen(ties.begin(), ties.end());
    for (const Asset* part : asset.children) {
        for (const Asset* other : part->*list) {
            if (&other->file() != &asset && seen.insert(other).second) {
                ties.push_back(other);
            }
        }
    }
    return ties;
}

class AssetPage : public Page {
public:
    AssetPage(Session& session, std::string path) : _session(session), _path(std::move(path)) {}

    void update() override {
        if (_settings) {
            _settings->update();
        }
        if (_material) {
            _material->update();
        }
    }

    void draw() override;

private:
    void draw_header(const Asset& asset) const;
    void draw_facts(const Asset& asset) const;
    void draw_links(std::string_view name, const char* glyph, std::string_view title,
                    const std::vector<const Asset*>& assets) const;

    Session& _session;
    std::string _path;
    std::unique_ptr<Page> _material;
    std::optional<SettingsForm> _settings;
    uint64_t _imports = 0; ///< That the two lists are of.
    std::vector<const Asset*> _dependencies;
    std::vector<const Asset*> _consumers;
};

void AssetPage::draw_header(const Asset& asset) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float side = std::round(px(48));
    ImGui::InvisibleButton("asset", {std::max(width, 1.0F), side});
    name_item("inspector/asset", _session.relative(asset.path));
    tooltip(_session.relative(asset.path));
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) {
        _session.workspace().open(asset.path);
    }
    drag_asset(_session, asset);

    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(side, side), color::field,
                                              px(4));
    draw_asset_picture(_session, asset, corner + px(2, 2), corner + ImVec2(side, side) - px(2, 2));
    const float indent = side + px(10);
    ImGui::PushFont(font(Font::bold));
    draw_elided(corner + ImVec2(indent, px(5)), width - indent, asset.name);
    ImGui::PopFont();
    draw_elided(corner + ImVec2(indent, px(25)), width - indent,
                in_words(asset.kind) + (asset.read_only ? ", read-only"
                                        : asset.is_part ? " of " + asset.file().name
                                        : asset.is_folder()
                                            ? fmt::format(", {} items", asset.children.size())
                                            : ", " + size_text(asset.bytes)),
                color::dim);
}

void AssetPage::draw_facts(const Asset& asset) const {
    if (asset.kind == "file") {
        paragraph("No importer reads this kind of file, so it is not part of a game.");
    }
    if (!_settings || !_settings->facts().is(Json::Type::object) || asset.kind == "scene" ||
        !section("inspector/section/facts", icon::info, "Information")) {
        return;
    }
    for (const Json& fact : _settings->facts().members()) {
        if (const std::string text = fact_text(fact); !text.empty() && fact.key() != "kind") {
            fact_row("inspector/fact/" + fact.key(), in_words(fact.key()), text);
        }
    }
}

void AssetPage::draw_links(std::string_view name, const char* glyph, std::string_view title,
                           const std::vector<const Asset*>& assets) const {
    if (!section(fmt::format("inspector/section/{}", name), glyph,
                 fmt::format("{} ({})", title, assets.size()))) {
        return;
    }

    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(assets.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Asset& asset = *assets[index];
            const std::string path = _session.relative(asset.path);
            if (link(fmt::format("inspector/{}/{}", name, path), icon::of_kind(asset.kind),
                     asset.name,
                     !asset.is_part               ? folder_of(path)
                     : asset.file().path != _path ? std::string_view(asset.file().name)
                                                  : std::string_view())) {
                _session.select({asset.path});
            }
            drag_asset(_session, asset);
        }
    }
}

void AssetPage::draw() {
    const Asset* asset = _session.assets().find(_path);
    if (asset == nullptr) {
        empty_state(icon::warning, "It is no longer in the project", _session.relative(_path));
        return;
    }
    draw_header(*asset);

    if (asset->kind == "material") {
        _material = _material ? std::move(_material) : make_material_page(_session, *asset);
        _material->draw();
    } else if (!asset->is_part && !asset->read_only && !asset->id.empty() && !_settings) {
        _settings.emplace(_session, _path, "inspector/settings").update();
    }
    if (_settings && _settings->has_settings() &&
        section("inspector/section/settings", icon::settings, "Import settings")) {
        _settings->draw();
        row_title("");
        _settings->draw_buttons();
        ImGui::Spacing();
    }
    draw_facts(*asset);

    if (asset->is_part) {
        draw_links("source", icon::file, "Comes from", {asset->parent});
    } else if (!asset->is_folder() && !asset->children.empty()) {
        draw_links("parts", icon::cubes, "Parts", asset->children);
    }
    if (!asset->id.empty()) {
        if (std::exchange(_imports, _session.imports()) != _session.imports()) {
            _dependencies = ties_of(*asset, &Asset::dependencies);
            _consumers = ties_of(*asset, &Asset::consumers);
        }
        draw_links("dependencies", icon::link, "Uses", _dependencies);
        draw_links("consumers", icon::tree, "Used by", _consumers);
    }
}

} // namespace

std::unique_ptr<Page> make_asset_page(Session& session, const std::string& path) {
    return std::make_unique<AssetPage>(session, path);
}

} // namespace sconce::studio
