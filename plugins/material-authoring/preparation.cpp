/// `prepareTextures`
#include "material_paths.hpp"
#include "packing.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::authoring {
namespace {

constexpr const char* packed_parameter = "MetallicRoughnessMap";

/// A channel of the packed map.
struct PackedLane {
    Role role;
    size_t lane;
    const char* factor;
    float without_map;
};
constexpr std::array<PackedLane, 2> packed_lanes{
    {{Role::roughness, 1, "Roughness", 0.5F}, {Role::metallic, 2, "Metallic", 0}}};

/// Written plainly, or with its type as in {"float": 0}.
const Json& untyped(const Json& value) {
    return value.is(Json::Type::object) && value.members().size() == 1 ? value.members()[0] : value;
}

std::vector<Role> read_removed(const Json& request) {
    constexpr std::string_view names[] = {"roughness", "metallic"};
    std::vector<Role> removed;
    if (const Json* given = request.find("removeRoles")) {
        for (const Json& name : given->items()) {
            removed.push_back(packed_lanes.at(name.choice(names)).role);
        }
    }
    return removed;
}

std::vector<Map> read_maps(const Work& work) {
    // An analysis's candidates can be passed as they are.
    constexpr std::string_view members[] = {"role",      "path",  "channel",  "invert",
                                            "flipGreen", "name",  "group",    "width",
                                            "height",    "error", "thumbnail"};
    std::vector<Map> maps;
    const Json* given = work.request().find("maps");
    for (const Json& record :
         given != nullptr ? std::span(given->items()) : std::span<const Json>()) {
        record.warn_of_unknown(work.context(), members, "AUT010");
        if (Map map = Map::read(record); map.role < Role::ignore) {
            map.path = from_path(work.path_of(record.at("path")));
            maps.push_back(std::move(map));
        }
    }
    return maps;
}

Json starting_material(const Work& work) {
    if (work.request().find("resource") != nullptr) {
        return work.resource();
    }
    return Json::object({{"format", 1},
                         {"shader", "builtin:PBR"},
                         {"parameters", Json::object({{"Metallic", 0}, {"Roughness", 0.5}})}});
}

Json& member_or_new(Json& object, std::string_view key, Json empty) {
    Json* found = object.find(key);
    return found != nullptr ? *found : object.set(key, std::move(empty));
}

class Preparation {
public:
    explicit Preparation(Work& work)
        : _work(work), _maps(read_maps(work)), _removed(read_removed(work.request())),
          _material(starting_material(work)),
          _parameters(member_or_new(_material, "parameters", Json::object())),
          _authoring(member_or_new(_material, "authoring", Json::object())),
          _old_inputs(member_or_new(_authoring, "inputs", Json::array()).items()) {
        if (const Json* name = work.request().find("name")) {
            _authoring.set("name", name->string());
        }
        const Json* name = _authoring.find("name");
        _prefix = name_prefix(name != nullptr ? name->string() : "");
    }

    Json run() {
        check_conflicts(_maps, _removed);
        if (_maps.empty() && _work.request().find("resource") == nullptr) {
            fail({.code = "AUT008",
                  .message = "no map has a role, and there is no \"resource\"",
                  .fix = "Give at least one of \"maps\" a \"role\"."});
        }

        _work.plan_steps(_maps.size() + 1);
        keep_other_inputs();
        pack();
        _work.finish_step();
        for (const Map& map : _maps) {
            add(map);
            _work.finish_step();
        }

        _material.set("parameters", std::move(_parameters));
        _material.set("authoring", std::move(_authoring));
        return std::move(_material);
    }

private:
    /// The given map for a role, which may be one channel of a packed one.
    [[nodiscard]] std::optional<Map> given(Role role) const {
        for (const Map& map : _maps) {
            for (const Map& part : map.parts()) {
                if (part.target() == role) {
                    return part;
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_removed(Role role) const {
        return std::count(_removed.begin(), _removed.end(), role) > 0;
    }

    [[nodiscard]] bool was_input(Role role) const {
        return std::any_of(_old_inputs.begin(), _old_inputs.end(), [&](const Json& input) {
            const std::vector<Map> parts = Map::read(input).parts();
            return std::any_of(parts.begin(), parts.end(),
                               [&](const Map& part) { return part.target() == role; });
        });
    }

    /// Of a packed input, the channels that are not replaced stay.
    void keep_other_inputs() {
        std::vector<Json>& inputs = _authoring.set("inputs", Json::array()).items();
        for (const Json& input : _old_inputs) {
            std::vector<Map> parts = Map::read(input).parts();
            if (std::erase_if(parts, [&](const Map& part) {
                    return given(part.target()) || is_removed(part.target());
                }) == 0) {
                inputs.push_back(input);
                continue;
            }
            for (const Map& part : parts) {
                inputs.push_back(part.written());
                inputs.back().set("fingerprint", input.at("fingerprint"));
            }
        }
    }

    std::string read_input(const Map& map) {
        std::string bytes = read_image(map.path);
        Json input = map.written();
        input.set("fingerprint", fingerprint_of(bytes));
        _authoring.find("inputs")->items().push_back(std::move(input));
        return bytes;
    }

    [[nodiscard]] std::optional<Reference> texture_of(std::string_view parameter) const {
        const Json* value = _parameters.find(parameter);
        return value != nullptr ? texture_in(*value) : std::nullopt;
    }

    /// Keeps the other members of a map that is there. Returns whether there was none.
    bool set_map(const char* parameter, const std::string& file) {
        const bool is_new = !texture_of(parameter);
        Json* value = _parameters.find(parameter);
        if (value == nullptr || &texture_of_map(*value) == value) {
            value = &_parameters.set(parameter, Json::object());
        }
        value->set("texture", file);
        return is_new;
    }

    [[nodiscard]] bool is_zero(const char* factor) const {
        const Json* value = _parameters.find(factor);
        return value != nullptr && untyped(*value).number() == 0;
    }

    void switch_on(const char* factor) {
        if (is_zero(factor)) {
            _parameters.set(factor, 1);
        }
    }

    /// A channel of the packed map that the material has. One that says nothing has no size.
    [[nodiscard]] Plane old_plane(const PackedLane& packed) const {
        const std::optional<Reference> old = texture_of(packed_parameter);
        if (!old) {
            return {};
        }
        if (old->has_part || old->path.empty() || old->is_builtin()) {
            fail({.code = "AUT006",
                  .message = fmt::format("the {} cannot be kept, as '{}' names no image file",
                                         name_of(packed.role), old->text()),
                  .fix = "Give both channels; or extract the material from its model first, or "
                         "open the project that it lies in."});
        }
        Plane plane(_work, {old->path, read_image(old->path)}, packed.lane, false);
        return plane.is_full() ? Plane() : std::move(plane);
    }

    /// Whether a map for this channel replaces one that shows, and so should keep its factor.
    [[nodiscard]] bool replaces(const PackedLane& packed) const {
        const std::optional<Reference> old = texture_of(packed_parameter);
        if (!old || was_input(packed.role) || is_zero(packed.factor)) {
            return old && was_input(packed.role);
        }
        // We leave full the channel that we were not given.
        const bool ours = was_input(Role::roughness) || was_input(Role::metallic);
        return !ours || !old_plane(packed).is_full();
    }

    void set_factors() {
        for (const PackedLane& packed : packed_lanes) {
            if (is_removed(packed.role)) {
                _parameters.set(packed.factor, packed.without_map);
            } else if (given(packed.role) && !replaces(packed)) {
                _parameters.set(packed.factor, 1);
            }
        }
    }

    /// Unless a packed map is given, which `add` takes whole.
    void pack() {
        set_factors();
        const auto separate = [&](Role role) {
            return std::find_if(_maps.begin(), _maps.end(),
                                [&](const Map& map) { return map.target() == role; });
        };
        const bool any_given =
            separate(Role::roughness) != _maps.end() || separate(Role::metallic) != _maps.end();
        if (!any_given && _removed.empty()) {
            return;
        }

        std::array<Plane, 2> planes;
        for (size_t place = 0; place < planes.size(); ++place) {
            const PackedLane& packed = packed_lanes.at(place);
            if (const auto map = separate(packed.role); map != _maps.end()) {
                planes.at(place) = Plane(_work, {map->path, read_input(*map)}, map->lane,
                                         map->invert != (map->role == Role::gloss));
            } else if (!is_removed(packed.role)) {
                planes.at(place) = old_plane(packed);
            }
        }

        if (!any_given && planes[0].is_full() && planes[1].is_full()) {
            _parameters.erase(packed_parameter);
            return;
        }
        const std::string name = _prefix + "metallicRoughness.png";
        write_packed(_work, name, planes[0], planes[1]);
        write_settings(_work, name, Json::object({{"role", "data"}}));
        set_map(packed_parameter, name);
    }

    /// An image that needs no change is copied as it is, which is exact, and smaller than a PNG
    /// made from a JPEG. Gives the name of its file.
    std::string write_image(const Map& map) {
        const std::string bytes = read_input(map);
        std::string name = _prefix + name_of(map.role);
        const bool grey = map.role == Role::displacement ||
                          (is_single(map.role) && (map.lane != 0 || map.invert));
        const bool changed = grey || map.invert || map.flip_green;
        const std::string extension = from_path(to_path(map.path).extension());
        name += changed ? ".png" : '.' + name_prefix(lower_case(extension));
        name.erase(name.find_last_not_of("._") + 1);

        if (grey) {
            write_grey(_work, name, map, bytes);
            return name;
        }
        with_pixels(_work, {map.path, bytes}, [&](Pixels pixels) {
            if (map.role == Role::base_color) {
                choose_alpha_mode(pixels);
            }
            changed ? write_turned(_work, name, map, pixels) : write_bytes(_work, name, bytes);
        });
        return name;
    }

    void choose_alpha_mode(Pixels color) {
        if (_material.find("alphaMode") != nullptr || _material.find("blend") != nullptr ||
            texture_of("BaseColorMap")) {
            return;
        }
        if (const std::string mode = alpha_mode_for(color); mode != "opaque") {
            _material.set("alphaMode", mode);
        }
    }

    void add(const Map& map) {
        if (map.target() == Role::roughness || map.role == Role::metallic) {
            return;
        }

        const std::string name = write_image(map);
        Json settings = Json::object({{"role", "data"}});
        switch (map.role) {
        case Role::base_color:
            settings.set("role", "color");
            add_color(name);
            break;
        case Role::emissive:
            settings.set("role", "emission-rgb");
            if (set_map("EmissiveMap", name)) {
                _parameters.set("Emissive", Json::array({1, 1, 1}));
                switch_on("EmissiveStrength");
            }
            break;
        case Role::normal:
            settings = Json::object({{"role", "normal"}, {"normalY", "up"}});
            if (set_map("NormalMap", name)) {
                switch_on("NormalScale");
            }
            break;
        case Role::displacement:
            if (set_map("DisplacementMap", name) &&
                _parameters.find("DisplacementScale") == nullptr) {
                _parameters.set("DisplacementScale", 0.1);
            }
            break;
        default:
            add_data(map.role, name);
        }
        write_settings(_work, name, std::move(settings));
    }

    /// The material's own opacity, as of glass, is no reason for the map not to show.
    void add_color(const std::string& name) {
        const Json* old = _parameters.find("BaseColor");
        const float alpha = old != nullptr ? untyped(*old).color()[3] : 1;
        if (set_map("BaseColorMap", name)) {
            _parameters.set("BaseColor", Json::array({1, 1, 1, alpha > 0 ? alpha : 1}));
        }
    }

    void add_data(Role role, const std::string& name) {
        if (role != Role::occlusion) {
            set_map(packed_parameter, name);
        }
        if (role != Role::metallic_roughness && set_map("OcclusionMap", name)) {
            switch_on("OcclusionStrength");
        }
    }

    Work& _work;
    std::vector<Map> _maps;
    std::vector<Role> _removed;
    Json _material;
    Json _parameters;
    Json _authoring;
    std::vector<Json> _old_inputs;
    std::string _prefix;
};

} // namespace

Json prepare_textures(Work& work) {
    work.expect({"maps", "resource", "name", "removeRoles"});
    return Json::object({{"resource", Preparation(work).run()}});
}

} // namespace sconce::authoring
