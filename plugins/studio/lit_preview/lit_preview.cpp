#include "lit_preview/lit_preview.hpp"

#include "image/surface_bar.hpp"
#include "ui/widgets.hpp"

#include <sconce/texels.h>

#include <fmt/format.h>

namespace sconce::studio {
namespace {

constexpr std::array display_names = {"Lit", "Normals", "Emission"};
constexpr float clay = 0.45F;
constexpr float lamp_range = 2;

bool is_emission(uint32_t role) {
    return role == SCONCE_ROLE_EMISSION || role == SCONCE_ROLE_EMISSION_MASK;
}

std::string with_frame(const std::string& path, const std::string& frame) {
    return frame.empty() ? path : path + '#' + frame;
}

/// Pixels for the longer side of a picture that fits the view.
float side_of(ImVec2 extent, ImVec2 size) {
    return 0.86F * std::min(size.x / extent.x, size.y / extent.y) * std::max(extent.x, extent.y);
}

bool has_channel(Context context, sconce_texture texture, const char* channel) {
    const auto& texels = context.require<sconce_texels>();
    sconce_texture map{};
    check(texels.channel(texels.self, texture, channel, {}, &map));
    return map.id != 0;
}

void slider(const char* title, const char* name, float& value, float most) {
    ImGui::TableNextColumn();
    preview_row(title);
    ImGui::PushID(name);
    ImGui::SliderFloat("##value", &value, 0, most, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    name_item(name, Json(value).dump());
}

} // namespace

bool LitPreview::suits(uint32_t role) {
    return role == SCONCE_ROLE_COLOR || role == SCONCE_ROLE_NORMAL || role == SCONCE_ROLE_HEIGHT ||
           is_emission(role);
}

bool LitPreview::has_maps(const TextureArtifact& shape) const {
    const Document& meta = _session.documents().open(_path + ".meta");
    return shape.role != SCONCE_ROLE_COLOR || !shape.channels.empty() ||
           !(named_map(meta, "normal") + named_map(meta, "height") + named_map(meta, "emission"))
                .empty();
}

std::string LitPreview::find_surface(const TextureArtifact& shape) const {
    if (shape.role == SCONCE_ROLE_COLOR) {
        return _path;
    }

    // Of those that use the map, the one that has been opened is the one that was followed here.
    std::string surface;
    if (const Asset* map = _session.assets().find(_path)) {
        for (const Asset* user : map->consumers) {
            if (user->kind == "texture" && !user->is_part &&
                (surface.empty() || _session.documents().find(user->path + ".meta") != nullptr)) {
                surface = user->path;
            }
        }
    }
    return _surface.empty() || _session.assets().find(_surface) == nullptr || surface.empty()
               ? surface
               : _surface;
}

HeightUse LitPreview::find_height(const TextureArtifact& shape, const std::string& frame) const {
    const Document& own = _session.documents().open(_path + ".meta");
    const Json* generates = written_setting(own, "generateNormal");
    if (shape.role == SCONCE_ROLE_HEIGHT ||
        (shape.role == SCONCE_ROLE_NORMAL && generates != nullptr && generates->dump() == "true")) {
        return {_path, frame};
    }
    if (shape.role != SCONCE_ROLE_COLOR || !named_map(own, "normal").empty()) {
        return {};
    }

    const Asset* height = _session.assets().resolve(named_map(own, "height"), _path);
    if (height == nullptr || height->file().kind != "texture" || height->read_only) {
        return {};
    }
    return height->is_part ? HeightUse{height->file().path, height->name}
                           : HeightUse{height->path, "", _path, frame};
}

void LitPreview::follow(const TextureArtifact& shape, const std::string& frame) {
    _surface = find_surface(shape);
    const HeightUse use = find_height(shape, frame);
    if (use.height != _use.height) {
        _trial.reset();
        ++_candidates;
    }
    _use = use;

    if (!_trial && !use.height.empty()) {
        _trial.emplace(_session, use.height);
    }
    if (_trial && _trial->follow(use)) {
        ++_candidates;
    }
}

void LitPreview::load(const TextureArtifact& shape, const std::string& frame) {
    const Renderer renderer(_session.context());
    const TextureFrame* part = find_frame(shape.layout, frame);
    const SheetLayout layout = part != nullptr
                                   ? SheetLayout::of(*part)
                                   : SheetLayout{shape.layout.width, shape.layout.height};
    _extent = {static_cast<float>(layout.width), static_cast<float>(layout.height)};

    // A map's frames may have other names than its texture's, and then it is shown by itself.
    std::optional<Texture> texture;
    const auto load_surface = [&] {
        texture = renderer.load_texture(with_frame(_surface, frame).c_str());
    };
    if (_surface == _path) {
        load_surface();
    } else if (!_surface.empty()) {
        _session.attempt(load_surface);
    }

    Material material = renderer.create_material(R"({"shader": "builtin:Lit"})");
    bool glows = texture && has_channel(_session.context(), *texture, "emission");
    const Candidate* candidate = _trial ? _trial->candidate() : nullptr;
    const bool fits = _surface != _path || has_channel(_session.context(), *texture, "height");
    if (candidate != nullptr && candidate->use == _use && !candidate->normals.pixels.empty() &&
        fits) {
        const Texels& normals = candidate->normals;
        const Texture whole = renderer.create_texture({.width = normals.width,
                                                       .height = normals.height,
                                                       .role = SCONCE_ROLE_NORMAL,
                                                       .filter = shape.filter},
                                                      normals.pixels);
        // A frame stands for itself, where a whole texture would be cut like the sprite's sheet.
        const Texture map = whole.frame(
            {0, 0, static_cast<int32_t>(normals.width), static_cast<int32_t>(normals.height)});
        material.set_texture("NormalMap", map);
    } else if (!texture && !_trial) {
        glows = is_emission(shape.role);
        const Texture map = renderer.load_texture(with_frame(_path, frame).c_str(), shape.role);
        material.set_texture(glows ? "EmissionMap" : "NormalMap", map);
    }

    material.set("EmissionIntensity", glows ? 1.0F : 0.0F);
    _texture = std::move(texture);
    _material = std::move(material);
}

void LitPreview::paint(const View& view, ImVec2 size, const TextureArtifact& shape) const {
    const float longer = std::max(_extent.x, _extent.y);
    const float grey = _texture ? 1 : is_emission(shape.role) ? clay / 4 : clay;
    const sconce_sprite sprite{
        .flags = (_flip_x ? SCONCE_SPRITE_FLIP_X : 0) | (_flip_y ? SCONCE_SPRITE_FLIP_Y : 0),
        .texture = _texture ? static_cast<sconce_texture>(*_texture) : sconce_texture{},
        .width = _extent.x / longer,
        .height = _extent.y / longer,
        .tint = {grey, grey, grey, 1}};

    const bool lit = _display == Display::lit;
    view.set_debug(_display == Display::normals ? "normals" : "lighting");
    with_camera(view, {.zoom = side_of(_extent, size), .clear = {0, 0, 0, 0}}, [&] {
        view.set_environment({.ambient_intensity = lit ? _lamp.ambient : 0});
        view.light({.x = _lamp.place.x,
                    .y = _lamp.place.y,
                    .height = _lamp.height,
                    .color = {srgb_to_linear(_lamp.color[0]), srgb_to_linear(_lamp.color[1]),
                              srgb_to_linear(_lamp.color[2])},
                    .intensity = lit ? _lamp.intensity : 0,
                    .range = lamp_range});
        view.draw(sprite, {.material = *_material});
    });
}

void LitPreview::draw_toolbar() {
    begin_toolbar();
    auto display = static_cast<int>(_display);
    segments("lit/display", display_names, display);
    _display = static_cast<Display>(display);

    align_right(2 * ImGui::GetFrameHeight() + px(3));
    _flip_x ^= icon_button("lit/flip x", {.icon = icon::flip_x, .tip = "Flip X", .on = _flip_x});
    ImGui::SameLine();
    _flip_y ^= icon_button("lit/flip y", {.icon = icon::flip_y, .tip = "Flip Y", .on = _flip_y});
    end_toolbar();
}

void LitPreview::drag_lamp() {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImVec2 centre = (min + max) / 2;
    const float side = side_of(_extent, max - min);
    const auto within = [&](ImVec2 point) {
        return ImVec2(std::min(std::max(point.x, min.x + px(8)), max.x - px(8)),
                      std::min(std::max(point.y, min.y + px(8)), max.y - px(8)));
    };
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const ImVec2 offset = (within(ImGui::GetMousePos()) - centre) / side;
        _lamp.place = {offset.x, -offset.y};
    }
    if (ImGui::IsItemHovered()) {
        _lamp.height = std::clamp(_lamp.height + 0.025F * ImGui::GetIO().MouseWheel, 0.0F, 1.0F);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 at = within(centre + ImVec2(_lamp.place.x, -_lamp.place.y) * side);
    list.AddCircleFilled(at, px(7), rgb(0, 150));
    list.AddCircleFilled(
        at, px(5),
        ImGui::ColorConvertFloat4ToU32({_lamp.color[0], _lamp.color[1], _lamp.color[2], 1}));
    list.AddCircle(at, px(9 + 14 * _lamp.height), rgb(0xffffff, ImGui::IsItemHovered() ? 170 : 90));
    name_area("lit/lamp", at - px(5, 5), at + px(5, 5));
}

void LitPreview::draw_picture(const TextureArtifact& shape, const std::string& frame) {
    const std::string content =
        fmt::format("{} {} {} {} {} {} {}", _surface, frame, _candidates, _session.reloads(),
                    shape.role, shape.layout.width, shape.layout.height);
    const std::string key =
        fmt::format("{} {} {} {} {} {} {} {} {} {} {}", content, _session.imports(), _lamp.place.x,
                    _lamp.place.y, _lamp.height, fmt::join(_lamp.color, " "), _lamp.intensity,
                    _lamp.ambient, static_cast<int>(_display), _flip_x, _flip_y);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + room, color::canvas);
    _view.draw("lit/view", room, key, [&](const View& view, ImVec2 size) {
        if (_loaded != content) {
            load(shape, frame);
            _loaded = content;
        }
        paint(view, size, shape);
    });
    if (_material && _display == Display::lit) {
        drag_lamp();
    }

    if (_trial && !_trial->fault().empty()) {
        ImGui::SetCursorScreenPos(corner);
        callout(icon::warning, "These normals are the last good ones: " + _trial->fault(),
                color::warning);
        name_item("lit/fault", _trial->fault());
    } else if (_texture && _surface != _path) {
        draw_elided(corner + px(8, 5), room.x - px(16), fmt::format("On {}", name_of(_surface)),
                    color::faint);
    }
}

void LitPreview::draw_controls() {
    const float top = ImGui::GetCursorPosY();
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(5, 2));
    if (ImGui::BeginTable("lamp", ImGui::GetContentRegionAvail().x < px(240) ? 1 : 2)) {
        slider("Height", "lit/height", _lamp.height, 1);
        slider("Intensity", "lit/intensity", _lamp.intensity, 8);
        slider("Ambient", "lit/ambient", _lamp.ambient, 1);

        ImGui::TableNextColumn();
        preview_row("Colour");
        if (ImGui::ColorButton("##color", {_lamp.color[0], _lamp.color[1], _lamp.color[2], 1},
                               ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()})) {
            ImGui::OpenPopup("color");
        }
        name_item("lit/color");
        if (ImGui::BeginPopup("color")) {
            ImGui::SetNextItemWidth(px(200));
            ImGui::ColorPicker3("##picker", _lamp.color.data(),
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoSidePreview);
            name_item("lit/color/picker");
            ImGui::EndPopup();
        }
        ImGui::EndTable();
    }

    if (_trial && _trial->candidate() != nullptr) {
        ImGui::Separator();
        _trial->draw();
        publish("lit/shown", _trial->candidate()->settings.at("heightStrength").dump());
    }
    ImGui::PopStyleVar();

    const float height = ImGui::GetCursorPosY() + top - ImGui::GetStyle().ItemSpacing.y;
    if (std::exchange(_controls_height, height) != height) {
        _session.request_frame();
    }
}

void LitPreview::draw(const TextureArtifact& shape, const std::string& frame) {
    follow(shape, frame);
    draw_toolbar();

    const float room = ImGui::GetContentRegionAvail().y;
    const float height = std::floor(std::max(room - _controls_height, room / 3));
    const ImVec2 below = ImGui::GetCursorScreenPos() + ImVec2(0, height);
    ImGui::BeginChild("picture", {0, std::max(height, 1.0F)}, false, no_scrolling);
    draw_picture(shape, frame);
    ImGui::EndChild();

    ImGui::SetCursorScreenPos(below);
    begin_body("controls", {0, std::max(room - height, 1.0F)}, ImGuiWindowFlags_NoScrollbar);
    draw_controls();
    end_body();
}

} // namespace sconce::studio
