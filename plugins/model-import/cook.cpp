#include "cook.hpp"

#include "gltf.hpp"
#include "hierarchy.hpp"
#include "merging.hpp"
#include "obj.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/edits.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <set>

namespace sconce::model_import {
namespace {

constexpr const char* merged_mesh = "merged";
constexpr unsigned most_images_at_once = 8;

Model read_model(Source& source, const Settings& settings, bool geometry) {
    if (has_extension(source.path(), ".obj")) {
        return read_obj(source, geometry);
    }

    GltfFile file(source);
    Model model{.library = read_gltf_materials(file)};
    if (geometry) {
        Accessors accessors(file);
        model.meshes = read_gltf_meshes(file, accessors, model.library);
        read_gltf_nodes(file, accessors, model);
        if (settings.import_animations) {
            model.animations = read_gltf_animations(file, accessors, model);
        }
        file.warn_of_unknown_extensions();
    }
    return model;
}

/// An edit of a map's other members outlasts the source's texture, and means nothing without one.
void drop_maps_without_texture(Json& document) {
    Json* parameters = document.find("parameters");
    if (parameters == nullptr) {
        return;
    }
    for (const Json& value : std::vector(parameters->members())) {
        if (value.key().ends_with("Map") && value.is(Json::Type::object) &&
            value.find("texture") == nullptr && value.find("id") == nullptr &&
            value.find("path") == nullptr) {
            parameters->erase(value.key());
        }
    }
}

struct CookedImage {
    std::string bytes;
    std::vector<Problem> problems;
    bool whole = false;
};

CookedImage cook_image(const sconce_imports& imports, Captures& captures, const std::string& bytes,
                       uint32_t role) {
    const sconce_source source{.role = role,
                               .path = "the image",
                               .bytes = bytes.data(),
                               .byte_count = bytes.size(),
                               .meta = R"({"settings": {"wrap": "repeat"}})",
                               .options = for_a_model};
    CookedImage cooked;
    cooked.whole = captures.collect(cooked.problems, [&] {
        check(imports.cook(imports.self, "texture", &source, append_to(cooked.bytes)));
    });
    return cooked;
}

} // namespace

Cook::Cook(Context context, const sconce_source& source, bool geometry)
    : _source(context, source), _settings(Settings::of(source)),
      _model(read_model(_source, _settings, geometry)), _parts(_model, _settings.meta),
      _slots(_parts, _settings.meta) {
    if (geometry) {
        _settings.warn_of_unknown(context);
    }
}

std::vector<Cook::SubAsset> Cook::sub_assets() const {
    std::vector<SubAsset> all;
    if (_model.has_hierarchy) {
        all.push_back({"scene", hierarchy_part});
    }
    if (!_model.animations.empty()) {
        all.push_back({"clips", animations_part});
    }
    for (const Part& part : _parts.meshes) {
        all.push_back({"mesh", part.name, part.key});
    }
    if (_settings.import_materials) {
        for (const Part& part : _parts.materials) {
            all.push_back({"material", part.name, part.key});
        }
        for (const auto& [use, part] : _parts.images) {
            all.push_back({"texture", part.name, part.key});
        }
    }
    return all;
}

std::map<int32_t, SlotLabel> Cook::label_slots(const std::string& mesh,
                                               std::span<const Piece> pieces) {
    std::map<int32_t, SlotLabel> labels;
    for (const Piece& piece : pieces) {
        labels.try_emplace(piece.material);
    }

    // New slots are numbered in the order of the source's materials, and that for none comes last.
    const auto label = [&](int32_t material) {
        const bool own = material >= 0;
        const std::string part = own ? _parts.materials[material].name : fallback_material;
        const bool generated = _settings.import_materials && (own || _model.library.fallback);
        labels[material] = {_slots.number_of(mesh, material), part.substr(part.find('/') + 1),
                            own ? _model.library.materials[material].name : "",
                            generated ? _source.reference_to(part) : ""};
    };
    for (auto own = labels.lower_bound(0); own != labels.end(); ++own) {
        label(own->first);
    }
    if (labels.contains(-1)) {
        label(-1);
    }
    return labels;
}

void Cook::write_merged(sconce_writer out) {
    const std::vector<Piece> pieces = pieces_of_scene(_source, _model, _settings.scale);
    write_mesh(_source, pieces, label_slots(merged_mesh, pieces), {}, out);

    const Cookery& cookery = _source.cookery();
    for (const auto& [kind, name, key] : sub_assets()) {
        cookery.sub_asset(kind, name, key);
    }
    for (size_t place = 0; place < _parts.meshes.size(); ++place) {
        label_slots(_parts.meshes[place].name, pieces_of(_model.meshes[place], 1));
    }
    cookery.remember(_slots.memory().dump());
    for (const char* bundle : {shape_bundle, material_bundle, image_bundle}) {
        cookery.refer(
            {.kind = model_kind, .reference = _source.reference_to(""), .options = bundle});
    }
}

void Cook::write_shapes(sconce_writer out) {
    BundleWriter bundle(out);
    for (size_t place = 0; place < _parts.meshes.size(); ++place) {
        const std::string& name = _parts.meshes[place].name;
        const Mesh& mesh = _model.meshes[place];
        const std::vector<Piece> pieces = pieces_of(mesh, _settings.scale);
        write_mesh(_source, pieces, label_slots(name, pieces), mesh, bundle.add("mesh", name));
    }
    if (_model.has_hierarchy) {
        write(bundle.add("scene", hierarchy_part),
              write_hierarchy(_source, _model, _parts, _settings.scale));
    }
    if (!_model.animations.empty()) {
        write_clips(_model, _settings.scale, bundle.add("clips", animations_part));
    }
    bundle.finish();
}

Json Cook::document_of(const Material& material) const {
    Json document = material.document;
    for (const Map& map : material.maps) {
        const Image& image = _model.library.images[map.image];
        const bool remote = is_remote(image.path);
        std::string reference;
        if (image.bytes) {
            reference = _source.reference_to(_parts.images.at({map.image, map.role}).name);
        } else if (const auto found = remote ? std::nullopt : _source.cookery().find(image.path)) {
            reference = found->reference;
            _source.cookery().refer({.kind = "texture", .reference = reference, .role = map.role});
        } else {
            _source.warn("MDL005",
                         fmt::format("the {} of the material '{}' is left out: '{}' {}",
                                     map.parameter, material.name, image.path,
                                     remote ? "is no path, and nothing is fetched" : "is missing"));
            continue;
        }

        Json value = Json::object({{"texture", reference}});
        apply_patch(value, map.options);
        document.find("parameters")->set(map.parameter, std::move(value));
    }
    return document;
}

void Cook::write_materials(sconce_writer out) const {
    BundleWriter bundle(out);
    std::set<const Json*> applied;
    const auto add = [&](const Material& material, const Part& part) {
        Json document = document_of(material);
        const Json* edit = find_edit(_settings.meta, part.name, part.id);
        if (edit != nullptr) {
            apply_patch(document, edit->at("fields"));
            drop_maps_without_texture(document);
            applied.insert(edit);
        }
        if (edit != nullptr && _source.cookery().in_project()) {
            refer_from_material(_source.cookery(), document);
        }
        write(bundle.add("material", part.name), document.pretty());
    };

    if (_settings.import_materials) {
        const Library& library = _model.library;
        for (const Problem& problem : library.warnings) {
            _source.context().warn(problem);
        }
        for (size_t place = 0; place < library.materials.size(); ++place) {
            add(library.materials[place], _parts.materials[place]);
        }
        if (library.fallback) {
            add(*library.fallback, {fallback_material});
        }
        for (const Json& edit : _settings.edits()) {
            if (!applied.contains(&edit)) {
                _source.context().warn(
                    {.code = "MDL010",
                     .message = fmt::format("the model has no '{}', so its edits wait", edit.key()),
                     .origin = edit.origin()});
            }
        }
    }
    bundle.finish();
}

/// A model's images are most of its time, and one source is cooked on one thread, so each image
/// gets a thread of its own.
void Cook::write_images(Captures& captures, sconce_writer out) const {
    BundleWriter bundle(out);
    std::deque<std::pair<const Part*, std::future<CookedImage>>> running;
    const auto finish_until = [&](size_t left) {
        for (; running.size() > left; running.pop_front()) {
            const std::string& name = running.front().first->name;
            const CookedImage image = running.front().second.get();
            if (image.whole) {
                write(bundle.add("texture", name), image.bytes);
            }
            for (const Problem& problem : image.problems) {
                _source.warn("MDL005",
                             fmt::format("'{}'{}: {}", name, image.whole ? "" : " is left out",
                                         problem.message),
                             "Export the model again, with an image that Sconce reads.");
            }
        }
    };

    const size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, most_images_at_once);
    for (const auto& [use, part] : _parts.images) {
        if (_settings.import_materials) {
            finish_until(threads - 1);
            running.emplace_back(
                &part, std::async(std::launch::async, cook_image,
                                  std::cref(_source.context().require<sconce_imports>()),
                                  std::ref(captures),
                                  std::cref(*_model.library.images[use.first].bytes), use.second));
        }
    }
    finish_until(0);
    bundle.finish();
}

Json Cook::describe() {
    size_t triangles = 0;
    for (const Mesh& mesh : _model.meshes) {
        for (const auto& [geometry, material] : mesh.primitives) {
            triangles += geometry->mode == MeshMode::triangles ? geometry->indices.size() / 3 : 0;
        }
    }

    // Cooking these finds the faults that an import would.
    std::vector<uint8_t> bytes;
    write_materials(append_to(bytes));
    bytes.clear();
    write_merged(append_to(bytes));
    const MeshArtifact merged = read_mesh_artifact(bytes, _source.path(), "MDL001");

    Json slots = Json::array();
    for (const MeshSlot& slot : merged.slots) {
        slots.items().push_back(Json::object({{"number", slot.number},
                                              {"name", std::string(merged.text_of(slot.name))},
                                              {"material", slot.source_material}}));
    }
    const std::vector<std::string> clips = clip_names(_model);
    Json parts = Json::array();
    for (const SubAsset& part : sub_assets()) {
        parts.items().emplace_back(part.name);
    }

    const MeshBounds& bounds = merged.header.bounds;
    return Json::object({{"nodes", _model.source_node_count},
                         {"meshes", _model.meshes.size()},
                         {"materials", _model.library.materials.size()},
                         {"images", _model.library.images.size()},
                         {"triangles", triangles},
                         {"skins", _model.skins.size()},
                         {"animations", Json::array({clips.begin(), clips.end()})},
                         {"bounds", Json::object({{"min", Json::array_of(bounds.min)},
                                                  {"max", Json::array_of(bounds.max)}})},
                         {"slots", slots},
                         {"subAssets", parts}});
}

} // namespace sconce::model_import
