#include "material_file.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <cctype>

namespace sconce::materials {
namespace {

constexpr std::array<std::string_view, 4> known_fields = {"format", "shader", "blend",
                                                          "parameters"};

/// By `SCONCE_BLEND_`.
constexpr std::array<std::string_view, 4> blend_names = {"alpha", "additive", "multiply", "opaque"};

std::array<double, 4> read_number(const ShaderParameter& parameter, const Json& value) {
    if (parameter.type == ParameterType::integer) {
        return {static_cast<double>(value.integer(INT32_MIN, INT32_MAX))};
    }
    if (parameter.type == ParameterType::boolean) {
        return {value.boolean() ? 1.0 : 0.0};
    }

    std::array<float, 4> lanes{};
    if (parameter.color) {
        lanes = value.color();
    } else if (parameter.type == ParameterType::real) {
        lanes[0] = value.real();
    } else {
        value.reals(std::span(lanes).first(lane_count(parameter.type)));
    }
    return {lanes[0], lanes[1], lanes[2], lanes[3]};
}

Owned<sconce_texture> read_texture(Context context, const TextureStore& store,
                                   const ShaderParameter& parameter, const Json& value) {
    if (value.is(Json::Type::null)) {
        return {};
    }

    const auto& textures = context.require<sconce_textures>();
    const std::string reference = value.reference();
    const Origin origin = value.origin();
    const sconce_origin place = origin.view();
    try {
        Owned<sconce_texture> texture = own(textures, textures.load, textures.release,
                                            reference.c_str(), parameter.role, &place);
        check_role(store[texture], parameter.role);
        return texture;
    } catch (const Failure&) {
        return {};
    } catch (Error& error) {
        error.problem().origin = origin;
        context.warn(error.problem());
        return {};
    }
}

Json parse_material(std::string_view text, const Origin& origin) {
    Json root = Json::parse(text, origin, "SHD020");
    root.check_format(1);
    return root;
}

std::string_view text_of(const sconce_source& source) {
    return {static_cast<const char*>(source.bytes), source.byte_count};
}

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    constexpr std::string_view extension = ".material";
    const std::string_view path = source->path;
    return path.size() >= extension.size() &&
           std::equal(
               extension.rbegin(), extension.rend(), path.rbegin(),
               [](char wanted, unsigned char given) { return wanted == std::tolower(given); });
}

sconce_status cook(void* context, const sconce_source* source, sconce_writer out) {
    return static_cast<Context*>(context)->guard([&] { write(out, text_of(*source)); });
}

sconce_status describe(void* context, const sconce_source* source, sconce_writer out) {
    return static_cast<Context*>(context)->guard([&] {
        const Json root = parse_material(text_of(*source), {.file = source->path});
        write(out, Json::object({{"shader", root.at("shader").reference()}}).dump());
    });
}

} // namespace

Material read_material(Context context, ShaderCache& shaders, const TextureStore& store,
                       std::string_view text, const Origin& origin) {
    const Json root = parse_material(text, origin);
    root.warn_of_unknown(context, known_fields, "SHD021");

    const Json& shader = root.at("shader");
    Material material(shaders.load(shader.reference(), shader.origin()));
    material.origin = shader.origin();
    if (const Json* blend = root.find("blend")) {
        material.blend = static_cast<uint32_t>(blend->choice(blend_names));
    }

    const Json* values = root.find("parameters");
    if (values == nullptr) {
        return material;
    }
    values->warn_of_unknown(context, material.shader->parameter_names(), "SHD021");

    const std::vector<ShaderParameter>& parameters = material.shader->artifact().parameters;
    for (size_t index = 0; index < parameters.size(); ++index) {
        const Json* value = values->find(parameters[index].name);
        if (value != nullptr && parameters[index].type == ParameterType::texture) {
            material.textures[index] = read_texture(context, store, parameters[index], *value);
        } else if (value != nullptr) {
            material.set_number(parameters[index], read_number(parameters[index], *value));
        }
    }
    return material;
}

sconce_importer material_importer(Context& context) {
    return {.self = &context,
            .kind = "material",
            .accepts = accepts,
            .cook = cook,
            .describe = describe};
}

} // namespace sconce::materials
