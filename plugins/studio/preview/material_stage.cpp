#include "preview/material_stage.hpp"

#include "session/session.hpp"
#include "ui/asset_widgets.hpp"
#include "ui/pictures.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

namespace sconce::studio {
namespace {

struct Shape {
    const char* name;
    const char* icon;
    double distance;
    double tilt; ///< Of the first look at it, in radians from straight above.
};

constexpr Shape shapes[] = {{"Sphere", icon::circle, 1.55, 1.25},
                            {"Cube", icon::cube, 2.4, 1.1},
                            {"Plane", icon::square, 1.8, 0.5}};

/// A tile with light and dark, hues, and corners that are cut away.
Texture sample_picture(const Renderer& renderer) {
    constexpr uint32_t side = 128;
    std::vector<uint8_t> texels;
    for (uint32_t row = 0; row < side; ++row) {
        for (uint32_t column = 0; column < side; ++column) {
            const float x = (static_cast<float>(column) + 0.5F) / side;
            const float y = (static_cast<float>(row) + 0.5F) / side;
            const float shade = (column / 16 + row / 16) % 2 == 0 ? 1 : 0.78F;
            const float outside = std::hypot(std::max(std::abs(x - 0.5F) - 0.375F, 0.0F),
                                             std::max(std::abs(y - 0.5F) - 0.375F, 0.0F));
            for (const float lane : {shade * (0.98F - 0.55F * x), shade * (0.85F - 0.4F * y),
                                     shade * (0.45F + 0.5F * x),
                                     std::clamp((0.125F - outside) * side + 0.5F, 0.0F, 1.0F)}) {
                texels.push_back(static_cast<uint8_t>(std::lround(255 * lane)));
            }
        }
    }
    return renderer.create_texture({.width = side, .height = side}, texels);
}

} // namespace

void MaterialStage::show(Owned<sconce_material> material, bool mesh) {
    _material = std::move(material);
    _is_mesh = mesh;
    _refusal.clear();
    ++_revision;
}

void MaterialStage::refuse(std::string cause) {
    _material = {};
    _refusal = std::move(cause);
    ++_revision;
}

float MaterialStage::shapes_width() {
    return ImGui::GetFrameHeight() * std::size(shapes);
}

void MaterialStage::choose_shape(std::string_view name) {
    for (size_t index = 0; index < std::size(shapes); ++index) {
        const Shape& shape = shapes[index];
        if (index > 0) {
            ImGui::SameLine(0, 0);
        }
        if (icon_button(fmt::format("{}/{}", name, shape.name),
                        {.icon = shape.icon, .tip = shape.name, .on = index == _shape})) {
            _shape = index;
            _orbit.phi = shape.tilt;
            _mesh.reset();
        }
    }
}

void MaterialStage::paint_sprite(const View& view, ImVec2 size) {
    if (!_picture) {
        _picture = sample_picture(Renderer(_session.context()));
    }
    const auto width = static_cast<float>(_picture->size().width);
    const auto height = static_cast<float>(_picture->size().height);
    const float zoom = 0.92F * std::min(size.x / width, size.y / height);
    with_camera(view, {.zoom = 32 * zoom, .clear = {0, 0, 0, 0}, .time = _time},
                [&] { view.draw(sconce_sprite{.texture = *_picture}, {.material = _material}); });
}

void MaterialStage::paint_mesh(const View& view, ImVec2 size) {
    const Renderer3D renderer(_session.context());
    if (!_mesh) {
        _mesh = renderer.load_mesh(fmt::format("builtin:{}", shapes[_shape].name).c_str());
    }
    if (_dropped) {
        // A graph that does not read its surface has no such parameter.
        const auto& materials = _session.context().require<sconce_materials>();
        _session.attempt(
            [&] { materials.set_texture(materials.self, _material, "BaseColorMap", *_picture); });
    }

    sconce_camera camera{.clear = {0, 0, 0, 0}, .time = _time};
    _orbit.radius = shapes[_shape].distance * std::max(size.y / size.x, 1.0F);
    _orbit.place(camera);
    const sconce_material material = _material;
    with_camera(view, camera, [&] {
        view.set_output({.tone_map = SCONCE_TONE_MAP_NEUTRAL});
        renderer.draw(view, {.mesh = *_mesh, .material_count = 1, .materials = &material});
    });
}

void MaterialStage::draw(std::string_view name, ImVec2 size, bool takes_textures) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (_is_mesh) {
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
            corner, corner + size, rgb(0x30343d), rgb(0x30343d), color::canvas, color::canvas);
    } else {
        draw_checker(corner, corner + size);
    }

    const std::string key =
        fmt::format("{} {} {} {} {}", _revision, _shape, _time, _orbit.theta, _orbit.phi);
    const auto paint = [&](const View& view, ImVec2 pixels) {
        if (!_refusal.empty()) {
            fail({.code = "PLG012", .message = _refusal});
        }
        _is_mesh ? paint_mesh(view, pixels) : paint_sprite(view, pixels);
    };
    _view.draw(name, size, key, paint, _is_mesh ? 2 : 1);

    if (_is_mesh && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        const ImVec2 moved = ImGui::GetIO().MouseDelta / px(80);
        _orbit.theta -= moved.x;
        _orbit.phi = std::clamp(_orbit.phi - moved.y, 0.05, 3.09);
    }
    if (const Asset* asset = takes_textures ? accept_asset(_session, {"texture"}) : nullptr) {
        _session.show(_session.attempt([&] {
            _picture = Renderer(_session.context()).load_texture(asset->path.c_str());
            _dropped = true;
            ++_revision;
        }));
    }
}

} // namespace sconce::studio
