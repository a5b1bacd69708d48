#include "mtl_text.hpp"
#include "obj.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace sconce::model_import {
namespace {

/// Of all of a model's MTL files together.
constexpr size_t max_mtl_bytes = size_t{64} << 20;

float within(float value, float least, float most) {
    return std::isnan(value) ? least : std::clamp(value, least, most);
}

float finite(float value) {
    return within(value, -1e30F, 1e30F);
}

/// "map_Bump" is a height by the format's rules, and is where many programs write a normal map.
bool names_normals(std::string_view path) {
    const std::string name = lower_case(path.substr(path.find_last_of("/\\") + 1));
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    return has("nor") || has("nrm") || has("_n.") || has("_ddn");
}

class MtlReader {
public:
    explicit MtlReader(const Source& source) : _source(source) {}

    /// A line is one name with spaces in it, or several names.
    void load(const std::string& line) {
        const std::optional<Problem> fault = try_to_load(line);
        bool any = !fault;
        std::istringstream words(fault && line.find(' ') != std::string::npos ? line : "");
        for (std::string word; words >> word;) {
            any = !try_to_load(word) || any;
        }
        if (!any) {
            _all_read = false;
            _library.warnings.push_back(*fault);
            _library.warnings.back().message += ", so its materials are plain";
        }
    }

    Library convert(std::span<const std::string> names) {
        for (const std::string& name : names) {
            Material& material = _library.materials.emplace_back(Material{clean_name(name)});
            if (const auto found = _defined.find(name); found != _defined.end()) {
                describe(found->second, material);
                continue;
            }

            describe(plain(), material);
            if (_all_read) {
                _library.warnings.push_back(
                    {.code = "MDL005",
                     .message = fmt::format("no MTL file defines the material '{}', so it is plain",
                                            material.name),
                     .origin = {.file = _source.path()}});
            }
        }

        // The library lists the images of unused materials too, as a glTF file's does.
        for (const auto& [name, definition] : _defined) {
            Material unused;
            describe(definition, unused);
        }
        return std::move(_library);
    }

private:
    struct Definition {
        tinyobj::material_t values;
        std::string folder; ///< Of its file, from the model's.
    };

    static std::vector<tinyobj::material_t> parse(const MtlText& text) {
        std::istringstream stream(text.text);
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> materials;
        std::string remarks;
        tinyobj::LoadMtl(&numbers, &materials, &stream, &remarks, &remarks);
        return materials;
    }

    static Definition plain() { return {parse(MtlText("newmtl plain", {})).at(0)}; }

    std::optional<Problem> try_to_load(const std::string& written) {
        try {
            if (is_remote(written)) {
                _source.refuse("MDL005", fmt::format("'{}' is no path, and nothing is fetched",
                                                     clean_name(written)));
            }
            const std::string path = clean_name(written);
            const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
            const std::string file = _source.read(path, "MDL005", max_mtl_bytes - _bytes);
            _bytes += file.size();
            const MtlText text(file,
                               from_path(to_path(_source.path()).parent_path() / to_path(path)));
            _source.check_count(_defined.size() + text.material_count, max_materials, "materials");
            _library.warnings.insert(_library.warnings.end(), text.warnings.begin(),
                                     text.warnings.end());

            for (tinyobj::material_t& values : parse(text)) {
                std::string name = values.name;
                name.erase(0, name.find_first_not_of(" \t"));
                _defined.try_emplace(std::move(name), Definition{std::move(values), folder});
            }
            return std::nullopt;
        } catch (const Error& error) {
            if (error.problem().code == "MDL006") {
                throw;
            }
            return error.problem();
        }
    }

    void describe(const Definition& definition, Material& material) {
        const tinyobj::material_t& given = definition.values;
        const auto color = [](const float* lanes, float most) {
            return Json::array(
                {within(lanes[0], 0, most), within(lanes[1], 0, most), within(lanes[2], 0, most)});
        };
        const auto add = [&](const char* parameter, const std::string& path,
                             const tinyobj::texture_option_t& options, uint32_t role) {
            if (!path.empty()) {
                material.maps.push_back(
                    {parameter, image_of(definition.folder, path), role, options_of(options)});
            }
        };

        const bool glows = given.emission[0] + given.emission[1] + given.emission[2] > 0;
        const bool cut_out =
            !given.alpha_texname.empty() && given.alpha_texname == given.diffuse_texname;
        const bool bumps = given.normal_texname.empty() && names_normals(given.bump_texname);
        const bool rough_map = !given.roughness_texname.empty() && given.metallic == 0;

        // As Blender writes a roughness into "Ns".
        const float roughness = given.roughness >= 0
                                    ? within(given.roughness, 0, 1)
                                    : 1 - std::sqrt(within(given.shininess / 1000, 0, 1));
        // Maya writes a black "Kd" where a map takes the colour's place.
        const bool replaced = !given.diffuse_texname.empty() &&
                              given.diffuse[0] + given.diffuse[1] + given.diffuse[2] == 0;
        Json base = replaced ? Json::array({1, 1, 1}) : color(given.diffuse, 1);
        base.items().emplace_back(within(given.dissolve, 0, 1));
        material.document.set("alphaMode", given.dissolve < 1 || cut_out ? "blend" : "opaque");
        material.document.set("doubleSided", false);
        material.document.set(
            "parameters",
            Json::object(
                {{"BaseColor", base},
                 {"Metallic", within(given.metallic, 0, 1)},
                 {"Roughness", rough_map ? 1 : roughness},
                 {"Emissive", glows || given.emissive_texname.empty() ? color(given.emission, 1e6F)
                                                                      : Json::array({1, 1, 1})},
                 {"NormalScale", bumps ? finite(given.bump_texopt.bump_multiplier) : 1}}));

        add("BaseColorMap", given.diffuse_texname, given.diffuse_texopt, SCONCE_ROLE_COLOR);
        add("MetallicRoughnessMap", rough_map ? given.roughness_texname : "",
            given.roughness_texopt, SCONCE_ROLE_DATA);
        add("NormalMap", bumps ? given.bump_texname : given.normal_texname,
            bumps ? given.bump_texopt : given.normal_texopt, SCONCE_ROLE_NORMAL);
        add("EmissiveMap", given.emissive_texname, given.emissive_texopt, SCONCE_ROLE_COLOR);
    }

    /// An OBJ's V runs up the picture, and ours down.
    static Json options_of(const tinyobj::texture_option_t& given) {
        const Json wrap = given.clamp ? "clamp" : "repeat";
        const std::array scale{finite(given.scale[0]), finite(given.scale[1])};
        const std::array offset{finite(given.origin_offset[0]),
                                1 - scale[1] - finite(given.origin_offset[1])};
        Json options = Json::object({{"wrap", Json::array({wrap, wrap})}, {"filter", "linear"}});
        if (scale != std::array{1.0F, 1.0F} || offset != std::array{0.0F, 0.0F}) {
            options.set("offset", Json::array_of(offset));
            options.set("scale", Json::array_of(scale));
        }
        return options;
    }

    /// Many programs write the path that the image had on their own machine.
    size_t image_of(const std::string& folder, const std::string& written) {
        std::string path = clean_name(written);
        if (path.size() > 1 && path.front() == '"' && path.back() == '"') {
            path = path.substr(1, path.size() - 2);
        }
        if (!is_remote(path)) {
            const std::string beside = folder + path.substr(path.find_last_of("/\\") + 1);
            path = path.starts_with('/') ? path : folder + path;
            const Cookery& cookery = _source.cookery();
            path = !cookery.find(path) && cookery.find(beside) ? beside : path;
            std::replace(path.begin(), path.end(), '\\', '/');
        }

        const auto [known, is_new] = _images.try_emplace(path, _library.images.size());
        if (is_new) {
            _library.images.push_back({.path = path});
        }
        return known->second;
    }

    const Source& _source;
    size_t _bytes = 0;
    bool _all_read = true;
    std::map<std::string, Definition> _defined;
    std::map<std::string, size_t> _images;
    Library _library;
};

} // namespace

Library read_mtl(const Source& source, std::span<const std::string> lines,
                 std::span<const std::string> names) {
    MtlReader reader(source);
    std::set<std::string_view> seen;
    for (const std::string& line : lines) {
        if (seen.insert(line).second) {
            reader.load(line);
        }
    }
    return reader.convert(names);
}

} // namespace sconce::model_import
