#include "material_binder.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/values.hpp>

#include <algorithm>

namespace sconce::materials {
namespace {

/// The most that the GPU floor allows a block.
constexpr size_t max_block_words = 4096;

bool has_sampler(const ShaderParameter& parameter) {
    return parameter.type == ParameterType::texture && parameter.channel.empty();
}

} // namespace

MaterialBinder::MaterialBinder(Context context, const TextureStore& store)
    : _gpu(context.require<sconce_gpu>()), _textures(context.require<sconce_textures>()),
      _texels(context.require<sconce_texels>()), _store(store),
      _block_slot(slot_of(_gpu, "SconceMaterial")), _maps_slot(slot_of(_gpu, "SconceMaps")),
      _moved_maps_slot(slot_of(_gpu, "sconce_any_map_moves")) {
    _stand_in_block.reserve(max_block_words);
}

void MaterialBinder::bind(const Look& look, std::span<const sconce_named_value> values,
                          sconce_draw& draw) {
    const auto& [recipe, layout] = look;
    std::span<const uint32_t> block = layout.block();
    if (!values.empty()) {
        block = block_with(layout, values);
    }

    Shader& shader = layout.shader();
    bind_hints(layout, block);
    // A 2D graph reads the maps' block too, to learn how its textures are stored.
    const bool in_3d = shader.has_domain(mesh3d_domain);
    if (in_3d || std::any_of(shader.parameters().begin(), shader.parameters().end(), has_sampler)) {
        bind_maps(layout);
    }

    draw.program = shader.program();
    draw.blend = recipe.blend;
    check(_gpu.bind_block(_gpu.self, _block_slot, block.data(), block.size_bytes()));

    for (size_t index = 0; index < shader.parameters().size(); ++index) {
        if (has_sampler(shader.parameters()[index])) {
            const sconce_texture texture = layout.texture(index);
            MapSettings map = layout.map(index);
            if (in_3d && !map.wrap && texture.id != 0 && _store[texture].tiles_in_3d) {
                map.wrap = SCONCE_SAMPLE_REPEAT;
            }
            bind_texture(shader.slot(index), texture.id != 0 ? texture : white(), map);
        }
    }
}

void MaterialBinder::bind_hints(const Layout& layout, std::span<const uint32_t> block) const {
    for (const auto& [slot, index] : layout.shader().presence_hints()) {
        const ShaderParameter& parameter = layout.shader().parameters()[index];
        const auto words =
            block.subspan(parameter.offset / sizeof(uint32_t), lane_count(parameter.type));
        const bool present =
            layout.texture(index).id != 0 ||
            std::any_of(words.begin(), words.end(), [](uint32_t word) { return word != 0; });
        check(_gpu.bind_hint(_gpu.self, slot, present ? 1 : 0));
    }
}

void MaterialBinder::bind_maps(const Layout& layout) {
    _map_records.clear();
    for (size_t index = 0; index < layout.shader().parameters().size(); ++index) {
        if (layout.value(index).type == SCONCE_VALUE_TEXTURE) {
            const sconce_texture texture = layout.texture(index);
            _map_records.push_back(
                record_of(layout.map(index), texture.id != 0 ? &_store[texture].desc : nullptr));
        }
    }

    const bool moved = std::any_of(_map_records.begin(), _map_records.end(), is_moved);
    check(_gpu.bind_hint(_gpu.self, _moved_maps_slot, moved ? 1 : 0));
    check(_gpu.bind_block(_gpu.self, _maps_slot, _map_records.data(),
                          std::span(_map_records).size_bytes()));
}

std::span<const uint32_t> MaterialBinder::block_with(const Layout& layout,
                                                     std::span<const sconce_named_value> values) {
    _stand_in_block.assign(layout.block().begin(), layout.block().end());

    const Shader& shader = layout.shader();
    for (const sconce_named_value& named : values) {
        const size_t index = shader.find(named.name != nullptr ? named.name : "");
        if (index < shader.parameters().size() && named.value.type == layout.value(index).type &&
            value_fault(named.value, named.value.type).empty()) {
            write_to_block(shader.parameters()[index], named.value, _stand_in_block);
        }
    }
    return _stand_in_block;
}

void MaterialBinder::bind_texture(uint32_t slot, sconce_texture texture, const MapSettings& map) {
    sconce_image image{};
    check(_texels.image(_texels.self, texture, &image));
    check(_gpu.bind_image(_gpu.self, slot, image, sampling_of(map, _store[texture].desc)));
}

sconce_texture MaterialBinder::white() {
    if (!_white) {
        const sconce_texture_desc desc{.width = 1, .height = 1, .name = "white"};
        const std::array<uint8_t, 4> texel{255, 255, 255, 255};
        _white =
            own(_textures, _textures.create, _textures.release, &desc, texel.data(), texel.size());
    }
    return _white;
}

} // namespace sconce::materials
