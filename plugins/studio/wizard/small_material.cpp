#include "wizard/small_material.hpp"

#include "session/members.hpp"

#include <sconce/cpp/files.hpp>

namespace sconce::studio::wizard {
namespace {

constexpr int longest_side = 512;
constexpr size_t max_meta_bytes = size_t{16} << 20;

/// For an image that several slots share, and that so has no settings.
uint32_t role_of_slot(const std::string& parameter) {
    if (parameter.ends_with("NormalMap")) {
        return SCONCE_ROLE_NORMAL;
    }
    return parameter == "BaseColorMap" || parameter == "EmissiveMap" ? SCONCE_ROLE_COLOR
                                                                     : SCONCE_ROLE_DATA;
}

} // namespace

SmallMaterial SmallMaterial::of(Context context, const Json& made) {
    SmallMaterial small{made.at("resource")};
    for (const Json& value : made.at("resource").at("parameters").members()) {
        const Json* texture = member(value, "texture");
        if (texture == nullptr) {
            continue;
        }

        ImageSnapshot image{
            .path = from_path(to_path(made.at("directory").string()) / to_path(texture->string())),
            .trial = Json::object({{"maxSize", longest_side}}),
            .role = role_of_slot(value.key())};
        if (std::error_code absent;
            std::filesystem::exists(to_path(image.path + ".meta"), absent)) {
            image.meta = read_file(image.path + ".meta", max_meta_bytes, "AST011");
        }
        small.maps[value.key()] = cook_image(context, image);
        small.resource.find("parameters")->find(value.key())->set("texture", Json());
    }
    return small;
}

Owned<sconce_material> SmallMaterial::create(Context context) const {
    const auto& materials = context.require<sconce_materials>();
    const auto& textures = context.require<sconce_textures>();
    Owned<sconce_material> material =
        own(materials, materials.create, materials.release, resource.dump().c_str(), nullptr);

    for (const auto& [parameter, map] : maps) {
        const Texels& texels = map.imported;
        const sconce_texture_desc desc{
            .width = texels.width,
            .height = texels.height,
            .role = map.shape.role,
            .format = texels.linear ? uint32_t{SCONCE_FORMAT_RGBA8} : SCONCE_FORMAT_SRGBA8,
            .wrap = map.shape.wrap_chosen ? map.shape.wrap : uint32_t{SCONCE_WRAP_REPEAT},
            .flags = texels.premultiplied ? SCONCE_TEXTURE_PREMULTIPLIED : 0};
        const Owned<sconce_texture> texture =
            own(textures, textures.create, textures.release, &desc, texels.pixels.data(),
                texels.pixels.size());
        check(materials.set_texture(materials.self, material, parameter.c_str(), texture));
    }
    return material;
}

} // namespace sconce::studio::wizard
