#include "inspector/material_preview.hpp"

#include "session/session.hpp"
#include "ui/pictures.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/orbit.hpp>
#include <sconce/device.h>
#include <sconce/lights2d.h>
#include <sconce/material_states.h>
#include <sconce/meshes.h>
#include <sconce/sprites.h>

#include <cmath>

namespace sconce::studio {
namespace {

constexpr uint32_t disc_side = 256;
constexpr float strip_height = 156;

/// A chequered disc on nothing, with the normals of a ball and a ring that can glow.
Owned<sconce_texture> make_disc(Context context) {
    std::vector<uint8_t> colors;
    std::vector<uint8_t> normals;
    std::vector<uint8_t> glow;
    const auto byte = [](float share) {
        return static_cast<uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
    };
    for (uint32_t texel = 0; texel < disc_side * disc_side; ++texel) {
        const uint32_t column = texel % disc_side;
        const uint32_t row = texel / disc_side;
        const float x = (static_cast<float>(column) + 0.5F) / (0.4F * disc_side) - 1.25F;
        const float y = 1.25F - (static_cast<float>(row) + 0.5F) / (0.4F * disc_side);
        const float radius = std::hypot(x, y);
        const uint8_t grey = (column / 32 + row / 32) % 2 == 0 ? 235 : 200;
        const float z = std::sqrt(std::max(1 - radius * radius, 0.01F));
        colors.insert(colors.end(), {grey, grey, grey, byte((1 - radius) * 0.4F * disc_side)});
        normals.insert(normals.end(),
                       {byte(x / 2 + 0.5F), byte(y / 2 + 0.5F), byte(z / 2 + 0.5F), 255});
        const uint8_t ring = byte(3 - 60 * std::abs(radius - 0.55F));
        glow.insert(glow.end(), {ring, ring, ring, 255});
    }

    const auto& textures = context.require<sconce_textures>();
    sconce_texture_desc desc{
        .width = disc_side, .height = disc_side, .name = "the material preview"};
    auto disc =
        own(textures, textures.create, textures.release, &desc, colors.data(), colors.size());
    desc.role = SCONCE_ROLE_NORMAL;
    const auto map =
        own(textures, textures.create, textures.release, &desc, normals.data(), normals.size());
    check(textures.set_channel(textures.self, disc, "normal", map));
    desc.role = SCONCE_ROLE_EMISSION;
    const auto emission =
        own(textures, textures.create, textures.release, &desc, glow.data(), glow.size());
    check(textures.set_channel(textures.self, disc, "emission", emission));
    return disc;
}

} // namespace

void MaterialPreview::submit_ball() const {
    const Context context = _session.context();
    const auto& meshes = context.require<sconce_meshes>();
    const auto& views = context.require<sconce_views>();
    const auto ball = own(meshes, meshes.load, meshes.release, "builtin:Sphere", nullptr);
    const sconce_material material = _material;
    const sconce_mesh_instance instance{.mesh = ball, .material_count = 1, .materials = &material};
    const sconce_output output{.tone_map = SCONCE_TONE_MAP_NEUTRAL};
    check(views.set_output(views.self, _view, &output));
    check(meshes.draw(meshes.self, _view, &instance, 1, sizeof instance));
}

void MaterialPreview::submit_disc(bool as_effect) {
    const Context context = _session.context();
    const auto& sprites = context.require<sconce_sprites>();
    if (!_disc) {
        _disc = make_disc(context);
    }

    const sconce_sprite sprite{.texture = _disc, .width = 2, .height = 2};
    check(sprites.draw(sprites.self, _view, as_effect ? sconce_material{} : _material.get(),
                       &sprite, 1, sizeof sprite));
    if (const auto* lights = context.find<sconce_lights2d>()) {
        const sconce_light2d light{
            .x = 2 * _turn[0], .y = 2 * _turn[1], .height = 1.5F, .range = 50, .falloff = 0};
        const sconce_environment2d environment{.ambient_intensity = 0.08F};
        check(lights->submit(lights->self, _view, &light, 1, sizeof light));
        check(lights->set_environment(lights->self, _view, &environment));
    }
    if (const auto& views = context.require<sconce_views>(); as_effect) {
        check(views.add_effect(views.self, _view, _material, nullptr, 0));
    }
}

void MaterialPreview::render(const Material& material, uint32_t side) {
    const Context context = _session.context();
    const auto& device = context.require<sconce_device>();
    const auto& views = context.require<sconce_views>();
    sconce_device_info info;
    check(device.describe(device.self, &info));
    if (!_view) {
        _view = own(views, views.create, views.destroy, side, side);
    }
    check(views.resize(views.self, _view, side, side));

    sconce_camera camera{
        .zoom = static_cast<float>(side) / 2, .clear = {0, 0, 0, 0}, .time = _time, .fov = 0.5F};
    if (material.is_for("mesh3d")) {
        Orbit{.theta = -2 * _turn[0], .phi = 1.57 + _turn[1] - 0.7, .radius = 2.25}.place(camera);
    }
    check(views.begin(views.self, _view, &camera));
    const sconce_status submitted = context.guard(
        [&] { material.is_for("mesh3d") ? submit_ball() : submit_disc(material.is_for("post")); });
    check(views.end(views.self, _view));
    check(submitted);
}

void MaterialPreview::draw(const Material& material) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                      std::round(px(strip_height)));
    ImGui::InvisibleButton("preview", size);
    if (ImGui::IsItemActive()) {
        const ImVec2 moved = ImGui::GetIO().MouseDelta / (size.y / 2);
        _turn = {_turn[0] + moved.x, std::clamp(_turn[1] - moved.y, -0.8F, 1.5F)};
    }

    // A shader that moves with time does so under the pointer, and lets the studio idle otherwise.
    const auto* states = _session.context().find<sconce_material_states>();
    uint64_t digest = 0;
    if (uint32_t timed = 0; ImGui::IsItemHovered() && states != nullptr && _material &&
                            states->state(states->self, _material, &digest, &timed) == SCONCE_OK &&
                            timed != 0) {
        _time += std::min(ImGui::GetIO().DeltaTime, 0.1F);
        _session.request_frame();
    }

    const auto side = static_cast<uint32_t>(size.y);
    const std::tuple state(_session.reloads(), side, _turn[0], _turn[1], _time);
    if (std::string text = material.json.dump();
        ImGui::IsItemVisible() && (text != _text || state != _drawn)) {
        const Outcome outcome = _session.attempt([&] {
            if (const auto& materials = _session.context().require<sconce_materials>();
                text != _text || !_trouble.empty()) {
                const sconce_origin origin{.file = material.holder.c_str()};
                _material =
                    own(materials, materials.create, materials.release, text.c_str(), &origin);
            }
            render(material, side);
        });
        _trouble = outcome ? "" : cause_of(outcome, "it cannot be drawn");
        _text = std::move(text);
        _drawn = state;
    }
    name_item("inspector/preview", _trouble);

    draw_checker(min, min + size, px(10));
    if (_trouble.empty() && _view) {
        draw_fitted(picture_of(_session.context(), _view.get()), min, min + size);
    } else if (!_trouble.empty()) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(min, min + size, with_alpha(color::canvas, 225));
        list.AddText(nullptr, 0, min + px(12, 12), color::dim, ("No preview: " + _trouble).c_str(),
                     nullptr, size.x - px(24));
    }
}

} // namespace sconce::studio
