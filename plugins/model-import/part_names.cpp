#include "part_names.hpp"

#include <sconce/cpp/records.hpp>
#include <sconce/cpp/roles.hpp>

#include <algorithm>
#include <set>

namespace sconce::model_import {
namespace {

constexpr size_t key_digits = 16;

std::string key_of(const Digest& digest) {
    return digest.text().substr(0, key_digits);
}

/// The name that a made-up one was made from: "Wheel" for "Wheel.2", and none for "3".
std::string_view stem_of(std::string_view name) {
    const size_t stop = name.find_last_not_of("0123456789");
    if (stop == std::string_view::npos) {
        return {};
    }
    return name[stop] == '.' && stop + 1 < name.size() ? name.substr(0, stop) : name;
}

/// Hands out names that are not taken.
struct Namer {
    std::set<std::string, std::less<>> taken;
    std::map<std::string, size_t> next;

    std::string make(const std::string& name, std::string_view unnamed, size_t place) {
        size_t& number = next[name];
        number = name.empty() ? std::max(number, place) : std::max<size_t>(number, 1);
        for (;; ++number) {
            std::string made = name.empty()  ? std::string(unnamed) + std::to_string(number)
                               : number == 1 ? name
                                             : name + '.' + std::to_string(number);
            if (taken.insert(made).second) {
                return made;
            }
        }
    }
};

/// Matches the parts of one sort with those of the last import.
class Matcher {
public:
    Matcher(std::string_view prefix, std::span<Part> parts, const Json& meta)
        : _prefix(prefix), _parts(parts), _named(parts.size()) {
        const Json* listed = meta.find("subAssets");
        for (const Json& part : listed != nullptr ? listed->items() : std::span<const Json>()) {
            const Json* key = part.find("key");
            const Json* gone = part.find("gone");
            if (const std::string& name = part.at("name").string(); name.starts_with(prefix)) {
                _known.push_back({part.at("id").string(), name.substr(prefix.size()),
                                  key != nullptr ? key->string() : "",
                                  gone != nullptr && gone->boolean()});
            }
        }
    }

    void run() {
        std::map<std::string_view, size_t> uses;
        for (const Part& part : _parts) {
            ++uses[part.name];
        }
        for (size_t place = 0; place < _parts.size(); ++place) {
            const std::string& name = _parts[place].name;
            _named[place] = !name.empty() && uses[name] == 1 && _prefix + name != fallback_material;
            if (_named[place]) {
                _namer.taken.insert(name);
            }
        }

        match([](const Known& known) { return std::vector{known.name}; },
              [](const Part& part) { return part.name; }, Who::named);
        match([](const Known& known) { return with_stems(known, '\n' + known.key); },
              [](const Part& part) { return part.name + '\n' + part.key; }, Who::others);
        match([](const Known& known) { return std::vector(known.gone ? 0 : 1, known.key); },
              [](const Part& part) { return part.key; }, Who::all);
        match([](const Known& known) { return known.gone ? Clues() : with_stems(known, ""); },
              [](const Part& part) { return part.name; }, Who::others);
        settle_names();
    }

private:
    struct Known {
        std::string id;
        std::string name;
        std::string key;
        bool gone = false;
        bool taken = false;
    };
    enum class Who : uint8_t { named, others, all };
    using Clues = std::vector<std::string>;

    static Clues with_stems(const Known& known, const std::string& ending) {
        return {known.name + ending, std::string(stem_of(known.name)) + ending};
    }

    /// Of several that have the same clue, the first goes with the first.
    template <class OfKnown, class OfPart>
    void match(const OfKnown& clues_of, const OfPart& clue_of, Who who) {
        std::multimap<std::string, Known*> free;
        for (Known& known : _known) {
            for (std::string& clue : known.taken ? Clues() : clues_of(known)) {
                free.emplace(std::move(clue), &known);
            }
        }

        for (size_t place = 0; place < _parts.size(); ++place) {
            Part& part = _parts[place];
            if (!part.id.empty() || (who != Who::all && _named[place] != (who == Who::named))) {
                continue;
            }
            const std::string clue = clue_of(part);
            auto found = free.lower_bound(clue);
            while (found != free.end() && found->first == clue && found->second->taken) {
                found = free.erase(found);
            }
            if (found != free.end() && found->first == clue) {
                found->second->taken = true;
                part.id = found->second->id;
                part.former_name = _prefix + found->second->name;
            }
        }
    }

    /// A made-up name stays with its part, and is never given to another.
    void settle_names() {
        _namer.taken.insert("(default)");
        for (const Known& known : _known) {
            _namer.taken.insert(known.name);
        }

        for (size_t place = 0; place < _parts.size(); ++place) {
            Part& part = _parts[place];
            const std::string former =
                part.former_name.substr(std::min(_prefix.size(), part.former_name.size()));
            if (!_named[place]) {
                const bool keeps =
                    !former.empty() && (former == part.name || stem_of(former) == part.name);
                part.name = keeps ? former : _namer.make(part.name, "", place);
            }
            part.name.insert(0, _prefix);
        }
    }

    std::string _prefix;
    std::span<Part> _parts;
    std::vector<bool> _named; ///< Whether a part has a name that no other has.
    std::vector<Known> _known;
    Namer _namer;
};

std::map<std::pair<size_t, uint32_t>, Part>
name_images(const Library& library, std::span<const std::string> keys, const Json& meta) {
    std::vector<std::vector<uint32_t>> roles(library.images.size());
    for (const Material& material : library.materials) {
        for (const Map& map : material.maps) {
            roles[map.image].push_back(map.role);
        }
    }

    std::vector<std::pair<size_t, uint32_t>> uses;
    std::vector<Part> parts;
    for (size_t place = 0; place < roles.size(); ++place) {
        const Image& image = library.images[place];
        std::set<uint32_t> distinct(roles[place].begin(), roles[place].end());
        if (distinct.empty()) {
            distinct.insert(SCONCE_ROLE_COLOR);
        }
        for (const uint32_t role : image.bytes ? distinct : std::set<uint32_t>()) {
            const std::string which =
                role == *distinct.begin() ? "" : " as " + std::string(role_names[role]);
            uses.emplace_back(place, role);
            parts.push_back({image.name.empty() ? "" : image.name + which, keys[place] + which});
        }
    }
    Matcher("image/", parts, meta).run();

    std::map<std::pair<size_t, uint32_t>, Part> images;
    for (size_t place = 0; place < parts.size(); ++place) {
        images.emplace(uses[place], std::move(parts[place]));
    }
    return images;
}

std::vector<Part> name_meshes(const Model& model, std::span<const Part> materials,
                              const Json& meta) {
    std::map<const Geometry*, Digest> digests;
    std::vector<Part> parts;
    for (const Mesh& mesh : model.meshes) {
        RecordWriter content;
        for (const auto& [geometry, material] : mesh.primitives) {
            const auto [digest, is_new] = digests.try_emplace(geometry.get());
            digest->second = is_new ? geometry->digest() : digest->second;
            content(digest->second, material >= 0 ? materials[material].name : "");
        }
        parts.push_back({mesh.name, key_of(content.digest())});
    }
    Matcher("mesh/", parts, meta).run();
    return parts;
}

/// By their former names.
std::map<std::string, std::string> new_names(std::span<const Part> parts) {
    std::map<std::string, std::string> names;
    for (const Part& part : parts) {
        if (!part.former_name.empty()) {
            names[part.former_name] = part.name;
        }
    }
    return names;
}

} // namespace

std::vector<std::string> unique_names(std::vector<std::string> names, std::string_view unnamed) {
    Namer namer;
    std::vector<bool> first(names.size());
    for (size_t place = 0; place < names.size(); ++place) {
        first[place] = !names[place].empty() && namer.taken.insert(names[place]).second;
    }
    for (size_t place = 0; place < names.size(); ++place) {
        names[place] = first[place] ? names[place] : namer.make(names[place], unnamed, place);
    }
    return names;
}

Parts::Parts(const Model& model, const Json& meta) {
    const Library& library = model.library;
    std::vector<std::string> image_keys(library.images.size());
    std::transform(library.images.begin(), library.images.end(), image_keys.begin(),
                   [](const Image& image) {
                       return key_of(digest_of(image.bytes ? *image.bytes : image.path));
                   });
    images = name_images(library, image_keys, meta);

    for (const Material& material : library.materials) {
        RecordWriter content;
        content(material.document.dump());
        for (const Map& map : material.maps) {
            content(map.parameter, image_keys[map.image], map.options.dump());
        }
        materials.push_back({material.name, key_of(content.digest())});
    }
    Matcher("material/", materials, meta).run();

    if (model.has_hierarchy) {
        meshes = name_meshes(model, materials, meta);
    }
}

uint32_t SlotNumbers::Slots::add(const std::string& material) {
    materials.emplace_back(material);
    return numbers.try_emplace(material, static_cast<uint32_t>(materials.size())).first->second;
}

SlotNumbers::SlotNumbers(const Parts& parts, const Json& meta) : _parts(parts) {
    const Json* memory = meta.find("memory");
    const Json* meshes = memory != nullptr ? memory->find("slots") : nullptr;
    const auto mesh_names = new_names(parts.meshes);
    const auto material_names = new_names(parts.materials);
    const auto now = [](const auto& names, const std::string& former) {
        const auto found = names.find(former);
        return found != names.end() ? found->second : former;
    };

    for (const Json& mesh : meshes != nullptr ? meshes->members() : std::span<const Json>()) {
        Slots& slots = _meshes[now(mesh_names, mesh.key())] = {};
        for (const Json& material : mesh.items()) {
            slots.add(now(material_names, material.string()));
        }
    }
}

uint32_t SlotNumbers::number_of(const std::string& mesh, int32_t material) {
    const std::string name = material >= 0 ? _parts.materials[material].name : fallback_material;
    Slots& slots = _meshes[mesh];
    const auto known = slots.numbers.find(name);
    return known != slots.numbers.end() ? known->second : slots.add(name);
}

Json SlotNumbers::memory() const {
    // Adding each member to an object would take quadratic time.
    std::string text;
    for (const auto& [mesh, slots] : _meshes) {
        text += Json(mesh).dump() + ':' + Json::array(slots.materials).dump() + ',';
    }
    return Json::parse(R"({"slots": {)" + text + "}}", {}, "MDL008");
}

} // namespace sconce::model_import
