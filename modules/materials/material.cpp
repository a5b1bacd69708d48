#include "material.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::materials {
namespace {

/// std140 rounds a block up to whole `vec4`s.
size_t block_words(const Shader& shader) {
    size_t words = 0;
    for (const ShaderParameter& parameter : shader.parameters()) {
        if (parameter.type != ParameterType::texture) {
            words =
                std::max(words, parameter.offset / sizeof(uint32_t) + lane_count(parameter.type));
        }
    }
    return (words + 3) / 4 * 4;
}

} // namespace

Layout::Layout(std::shared_ptr<Shader> shader)
    : _shader(std::move(shader)), _values(_shader->parameters().size()),
      _textures(_shader->parameters().size()), _maps(_values.size()),
      _block(block_words(*_shader)) {
    for (size_t parameter = 0; parameter < _values.size(); ++parameter) {
        set_default(parameter);
    }
}

sconce_texture Layout::texture(size_t parameter) const {
    return _textures[parameter] ? _textures[parameter].get() : _shader->default_texture(parameter);
}

void Layout::set_value(size_t parameter, const sconce_value& value) {
    _values[parameter] = value;
    if (value.type != SCONCE_VALUE_TEXTURE) {
        write_to_block(_shader->parameters()[parameter], value, _block);
    }
}

void Layout::set_texture(size_t parameter, Owned<sconce_texture> texture) {
    _textures[parameter] = std::move(texture);
}

void Layout::set_default(size_t parameter) {
    set_value(parameter, default_value(_shader->parameters()[parameter]));
    set_texture(parameter, {});
    set_map(parameter, {});
}

void write_to_block(const ShaderParameter& parameter, const sconce_value& value,
                    std::span<uint32_t> block) {
    write_words(value, block.subspan(parameter.offset / sizeof(uint32_t)));
}

void apply_given(Context context, const TextureStore& store, const GivenEntries& given,
                 Layout& layout) {
    const Shader& shader = layout.shader();
    for (size_t index = 0; index < shader.parameters().size(); ++index) {
        const ShaderParameter& parameter = shader.parameters()[index];
        const auto found = given.find(parameter.name);
        if (found == given.end() || found->second.value.type != value_type(parameter)) {
            continue;
        }

        const GivenEntry& entry = found->second;
        try {
            if (entry.texture) {
                check_role(store[entry.texture], parameter.role);
            }
        } catch (Error& error) {
            Problem& problem = error.problem();
            problem.message = fmt::format("a material's '{}' cannot be carried over: {}",
                                          parameter.name, problem.message);
            problem.origin = {.file = shader.name()};
            throw;
        }
        layout.set_value(index, entry.value);
        layout.set_texture(index, hold(context.require<sconce_textures>(), entry.texture.get()));
    }
}

void refuse_domain(const Shader& shader, std::string_view domain, const Origin& origin) {
    fail({.code = "SHD023",
          .message = fmt::format("'{}' is a {} shader, and is used as a {} shader", shader.name(),
                                 fmt::join(shader.artifact().domains, " and "), domain),
          .origin = origin});
}

} // namespace sconce::materials
