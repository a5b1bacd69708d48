#include "look.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cmath>

namespace sconce::render2d {

uint32_t InstanceLayout::find(std::string_view name) const {
    const auto found = std::find_if(parameters.begin(), parameters.end(),
                                    [name](const Parameter& each) { return each.name == name; });
    return found != parameters.end() ? static_cast<uint32_t>(found - parameters.begin())
                                     : SCONCE_NOT_INSTANCE;
}

uint32_t InstanceLayout::words_of(uint32_t mask) const {
    uint32_t words = 0;
    for (size_t number = 0; number < parameters.size(); ++number) {
        words += (mask >> number & 1) * value_lanes(parameters[number].type);
    }
    return words;
}

bool Look::sliced() const {
    const auto& [left, top, right, bottom] = style.borders;
    return left + top + right + bottom != 0 || style.tile[0] != 1 || style.tile[1] != 1;
}

std::array<float, 8> Look::slices() const {
    const auto& [left, top, right, bottom] = style.borders;
    return {
        left,          top,          right, bottom, style.border_scale[0], style.border_scale[1],
        style.tile[0], style.tile[1]};
}

std::pair<const char*, const char*> judge_slices(const sconce_sprite_style& style) {
    const auto all_within = [](std::span<const float> values, float least, float most) {
        return std::all_of(values.begin(), values.end(),
                           [&](float value) { return value >= least && value <= most; });
    };

    if (!all_within(style.borders, 0, 65536)) {
        return {"borders", "must be from 0 to 65536 texels"};
    }
    if (!all_within(style.tile, 1e-6F, 65536)) {
        return {"tile", "must be above 0, and at most 65536"};
    }
    if (!all_within(style.border_scale, 0, FLT_MAX)) {
        return {"border_scale", "must be finite, and not negative"};
    }
    return {};
}

Looks::Looks(Context context, RegionTable& table)
    : _materials(context.require<sconce_materials>()), _table(table) {}

Look Looks::read(const sconce_sprite_style* style, const char* domain,
                 const sconce_origin* origin) {
    Look look{.style = read_optional(style, "style")};
    if (const auto [field, rule] = judge_slices(look.style); field != nullptr) {
        misuse(fmt::format("the style's {} {}", field, rule));
    }
    if (look.style.material.id == 0) {
        if (!_unlit) {
            _unlit = own(_materials, _materials.load, _materials.release, "builtin:Unlit", nullptr);
        }
        look.style.material = _unlit;
    }

    sconce_material_info info;
    check(_materials.describe(_materials.self, look.style.material, domain, origin, &info));
    look.hides = info.hides != 0;
    look.moves = info.moves != 0;
    look.expand = info.expand;
    look.expand_instance = info.expand_instance;
    for (size_t channel = 0; channel < info.channel_count; ++channel) {
        look.columns[channel] = _table.column_of(info.channels[channel]);
        look.maps[look.columns[channel]] = info.maps[channel].id;
    }
    return look;
}

uint64_t Looks::revision() const {
    uint64_t revision = 0;
    check(_materials.revision(_materials.self, &revision));
    return revision;
}

const InstanceLayout& Looks::layout_of(sconce_material material) {
    KnownLayout& known = _layouts.obtain(material);
    if (known.material.id == material.id && known.revision == revision()) {
        return known.layout;
    }

    known = {material, revision(), {}};
    sconce_parameter parameter;
    for (uint32_t index = 0;
         _materials.parameter(_materials.self, material, index, &parameter) == SCONCE_OK; ++index) {
        if (parameter.instance != SCONCE_NOT_INSTANCE) {
            known.layout.parameters.push_back({parameter.name, parameter.value.type});
        }
    }
    return known.layout;
}

} // namespace sconce::render2d
