#include "gltf.hpp"

#include <fmt/core.h>

namespace sconce::model_import {
namespace {

constexpr int64_t nearest = 9728;
constexpr int64_t linear = 9729;
constexpr int64_t clamp_to_edge = 33071;
constexpr int64_t mirrored_repeat = 33648;

template <size_t Count>
Json factor_or(const Json* object, std::string_view key, std::array<float, Count> numbers) {
    if (const Json* given = member(object, key)) {
        given->reals(numbers);
    }
    return Json::array_of(numbers);
}

int64_t constant_of(const Json* sampler, std::string_view key) {
    const Json* given = member(sampler, key);
    return given != nullptr ? given->integer(0, UINT16_MAX) : 0;
}

void describe_sampler(const Json* sampler, Json& options) {
    const auto wrap = [&](std::string_view key) {
        const int64_t mode = constant_of(sampler, key);
        return Json(mode == clamp_to_edge     ? "clamp"
                    : mode == mirrored_repeat ? "mirror"
                                              : "repeat");
    };
    options.set("wrap", Json::array({wrap("wrapS"), wrap("wrapT")}));
    options.set("filter", constant_of(sampler, "magFilter") == nearest ? "nearest" : "linear");
    if (const int64_t far = constant_of(sampler, "minFilter"); far == nearest || far == linear) {
        options.set("mipmaps", false);
    }
}

Image read_image(GltfFile& file, const Json& image) {
    Image read{.name = name_of(image)};
    if (const Json* uri = member(image, "uri")) {
        read.bytes = decode_data_uri(*uri);
        read.path = read.bytes ? "" : clean_name(path_of_uri(uri->string()));
    } else {
        read.bytes = file.view(image.at("bufferView"));
    }
    file.source().spend(read.bytes ? read.bytes->size() : 0);
    return read;
}

class MaterialReader {
public:
    MaterialReader(const GltfFile& file, std::vector<Problem>& warnings)
        : _file(file), _warnings(warnings) {}

    Material read(const Json& given) {
        constexpr std::string_view alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
        constexpr const char* our_modes[] = {"opaque", "mask", "blend"};
        const Json* mode = member(given, "alphaMode");
        const Json* both_sides = member(given, "doubleSided");
        _material.name = name_of(given);
        _material.document.set("alphaMode",
                               our_modes[mode != nullptr ? mode->choice(alpha_modes) : 0]);
        _material.document.set("doubleSided", both_sides != nullptr && both_sides->boolean());

        const Json* pbr = member(given, "pbrMetallicRoughness");
        const Json* normal = member(given, "normalTexture");
        const Json* occlusion = member(given, "occlusionTexture");
        const Json* strength = extension(given, "KHR_materials_emissive_strength");
        Json& parameters = _material.document.set(
            "parameters",
            Json::object({{"BaseColor", factor_or<4>(pbr, "baseColorFactor", {1, 1, 1, 1})},
                          {"Metallic", real_or(pbr, "metallicFactor", 1)},
                          {"Roughness", real_or(pbr, "roughnessFactor", 1)},
                          {"Emissive", factor_or<3>(&given, "emissiveFactor", {})},
                          {"EmissiveStrength", real_or(strength, "emissiveStrength", 1)},
                          {"NormalScale", real_or(normal, "scale", 1)},
                          {"OcclusionStrength", real_or(occlusion, "strength", 1)},
                          {"AlphaCutoff", real_or(&given, "alphaCutoff", 0.5F)}}));

        add_map("BaseColorMap", member(pbr, "baseColorTexture"), SCONCE_ROLE_COLOR);
        if (extension(given, "KHR_materials_unlit") != nullptr) {
            parameters.set("Unlit", true);
            return std::move(_material);
        }
        add_map("MetallicRoughnessMap", member(pbr, "metallicRoughnessTexture"), SCONCE_ROLE_DATA);
        add_map("NormalMap", normal, SCONCE_ROLE_NORMAL);
        add_map("OcclusionMap", occlusion, SCONCE_ROLE_DATA);
        add_map("EmissiveMap", member(given, "emissiveTexture"), SCONCE_ROLE_COLOR);
        if (const Json* coat = extension(given, "KHR_materials_clearcoat")) {
            add_coat(coat, parameters);
        }
        return std::move(_material);
    }

private:
    void add_coat(const Json* coat, Json& parameters) {
        const Json* normal = member(coat, "clearcoatNormalTexture");
        parameters.set("Clearcoat", real_or(coat, "clearcoatFactor", 0));
        parameters.set("ClearcoatRoughness", real_or(coat, "clearcoatRoughnessFactor", 0));
        parameters.set("ClearcoatNormalScale", real_or(normal, "scale", 1));
        add_map("ClearcoatMap", member(coat, "clearcoatTexture"), SCONCE_ROLE_DATA);
        add_map("ClearcoatRoughnessMap", member(coat, "clearcoatRoughnessTexture"),
                SCONCE_ROLE_DATA);
        add_map("ClearcoatNormalMap", normal, SCONCE_ROLE_NORMAL);
    }

    void leave_out(const char* parameter, const Json& use, std::string_view cause) {
        _warnings.push_back({.code = "MDL005",
                             .message = fmt::format("the {} of the material '{}' is left out: {}",
                                                    parameter, _material.name, cause),
                             .origin = use.origin()});
    }

    void add_map(const char* parameter, const Json* use, uint32_t role) {
        if (use == nullptr) {
            return;
        }
        const Json& texture = _file.item(use->at("index"), "textures");
        const Json* image = member(texture, "source");
        for (const char* name : {"EXT_texture_webp", "KHR_texture_basisu"}) {
            const Json* other = member(extension(texture, name), "source");
            image = other != nullptr ? other : image;
        }

        const Json* transform = extension(*use, "KHR_texture_transform");
        const uint64_t uv_set =
            size_or(member(transform, "texCoord") != nullptr ? *transform : *use, "texCoord", 0);
        if (image == nullptr || uv_set > 1) {
            leave_out(parameter, *use,
                      image == nullptr ? "its texture has no image that Sconce reads"
                                       : "only the first two sets of UVs are imported");
            return;
        }

        Map map{parameter, _file.index(*image, "images"), role};
        if (uv_set != 0) {
            map.options.set("uvSet", uv_set);
        }
        if (transform != nullptr) {
            map.options.set("offset", factor_or<2>(transform, "offset", {}));
            map.options.set("rotation", real_or(transform, "rotation", 0));
            map.options.set("scale", factor_or<2>(transform, "scale", {1, 1}));
        }
        const Json* sampler = member(texture, "sampler");
        describe_sampler(sampler != nullptr ? &_file.item(*sampler, "samplers") : nullptr,
                         map.options);
        _material.maps.push_back(std::move(map));
    }

    const GltfFile& _file;
    std::vector<Problem>& _warnings;
    Material _material;
};

} // namespace

Image read_gltf_image(GltfFile& file, size_t place) {
    return file.with("images", place, [&](const Json& image) { return read_image(file, image); });
}

Material read_gltf_material(const GltfFile& file, size_t place, std::vector<Problem>& warnings) {
    return file.with("materials", place, [&](const Json& material) {
        return MaterialReader(file, warnings).read(material);
    });
}

Library read_gltf_materials(GltfFile& file) {
    Library library;
    library.images.resize(file.list("images").size());
    for (size_t place = 0; place < library.images.size(); ++place) {
        library.images[place] = read_gltf_image(file, place);
    }

    library.materials.resize(file.list("materials").size());
    for (size_t place = 0; place < library.materials.size(); ++place) {
        library.materials[place] = read_gltf_material(file, place, library.warnings);
    }
    library.fallback = MaterialReader(file, library.warnings).read(Json::object());
    return library;
}

} // namespace sconce::model_import
