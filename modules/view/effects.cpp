#include "effects.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

namespace sconce::view {

Effects::Effects(Context context)
    : _context(context), _gpu(context.require<sconce_gpu>()),
      _materials(context.require<sconce_materials>()),
      _picture_slot(slot_of(_gpu, "sconce_picture")) {}

void Effects::add(sconce_material material, std::span<const sconce_named_value> values) {
    sconce_material_info info;
    check(_materials.describe(_materials.self, material, "post", nullptr, &info));

    const size_t first = _values.size();
    for (const sconce_named_value& value : values) {
        _values.push_back(checked(material, value));
    }
    _effects.push_back({hold(_materials, material), first, values.size()});
    _keep_opaque = _keep_opaque && info.hides != 0;
}

sconce_named_value Effects::checked(sconce_material material,
                                    const sconce_named_value& given) const {
    const std::string_view name = required_text(given.name, "name");
    sconce_parameter parameter;
    for (uint32_t index = 0;
         _materials.parameter(_materials.self, material, index, &parameter) == SCONCE_OK; ++index) {
        if (name != parameter.name) {
            continue;
        }
        if (const std::string fault = value_fault(given.value, parameter.value.type);
            !fault.empty()) {
            fail({.code = "GPU023",
                  .message = fmt::format("the effect's value of '{}' {}", name, fault)});
        }
        return {given.value, parameter.name};
    }
    fail({.code = "GPU023",
          .message = fmt::format("the effect has no parameter '{}'", name),
          .status = SCONCE_NOT_FOUND});
}

void Effects::clear() {
    _effects.clear();
    _values.clear();
    _keep_opaque = true;
}

sconce_status Effects::apply(sconce_image image, sconce_rect area, Canvases& canvases,
                             Copier& copier) const {
    if (_effects.empty()) {
        return SCONCE_OK;
    }

    // Each effect reads an image of the area alone, so none can see another camera's pixels.
    const sconce_rect whole{0, 0, area.width, area.height};
    uint32_t current = 0;
    const auto canvas = [&](uint32_t number) {
        return canvases.get(area.width, area.height, number);
    };
    copier.draw({.from = image, .to = canvas(current), .area = whole, .x = -area.x, .y = -area.y});

    sconce_status result = SCONCE_OK;
    for (const Effect& effect : _effects) {
        const bool last = &effect == &_effects.back();
        const sconce_pass to{.target = last ? image : canvas(1 - current),
                             .viewport = last ? area : whole};
        const sconce_status status = _context.guard([&] { draw(effect, canvas(current), to); });

        if (status == SCONCE_OK) {
            current = 1 - current;
            continue;
        }
        result = status;
        if (last) {
            copier.draw(
                {.from = canvas(current), .to = image, .area = area, .x = area.x, .y = area.y});
        }
    }
    return result;
}

void Effects::draw(const Effect& effect, sconce_image from, const sconce_pass& to) const {
    const ScopedPass pass(_gpu, to);
    sconce_draw draw{.vertex_count = 3};
    check(_materials.bind(_materials.self, effect.material, _values.data() + effect.first_value,
                          effect.value_count, &draw));
    check(_gpu.bind_image(_gpu.self, _picture_slot, from, 0));

    draw.blend = SCONCE_BLEND_NONE;
    check(_gpu.draw(_gpu.self, &draw));
}

} // namespace sconce::view
