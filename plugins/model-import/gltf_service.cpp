#include "gltf_service.hpp"

#include "gltf.hpp"

#include <sconce/cpp/edits.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <set>

namespace sconce::model_import {
namespace {

constexpr size_t max_file_bytes = size_t{256} << 20;

std::string read_model_file(const std::string& path) {
    if (has_extension(path, ".obj")) {
        fail({.code = "MDL001",
              .message = "this is an OBJ model, and only glTF and GLB can be read here",
              .fix = "Make the material from the model's textures, or export it as glTF.",
              .origin = {.file = path}});
    }
    return read_file(path, max_file_bytes, "MDL001");
}

/// A model that is read from the disk, outside any import.
struct LooseModel {
    LooseModel(Context context, const char* path)
        : bytes(read_model_file(std::string(required_text(path, "path")))),
          source(context,
                 {.path = path, .bytes = bytes.data(), .byte_count = bytes.size(), .on_disk = 1}),
          file(source) {}

    std::string bytes;
    Source source;
    GltfFile file;
};

void hand_over(LooseModel& model, size_t index, sconce_gltf_images images) {
    Image image = read_gltf_image(model.file, index);
    std::string name = fmt::format("{}: images[{}]", model.source.path(), index);
    if (is_remote(image.path)) {
        model.source.refuse("MDL007",
                            fmt::format("'{}' is no path, and nothing is fetched", image.path));
    }
    if (!image.bytes) {
        image.bytes = model.source.read(image.path, "MDL005");
        name = from_path(to_path(model.source.path()).parent_path() / to_path(image.path));
    }
    check(images.take(images.self, static_cast<uint32_t>(index), name.c_str(), image.bytes->data(),
                      image.bytes->size()));
}

} // namespace

void GltfService::list_materials(const char* path, sconce_writer out) const {
    const LooseModel model(context(), path);
    const GltfFile& file = model.file;
    file.warn_of_unknown_extensions();

    Json list = Json::array();
    for (const Json& material : file.list("materials")) {
        list.items().push_back(Json::object({{"index", list.items().size()},
                                             {"name", name_of(material)},
                                             {"parts", Json::array()}}));
    }

    const std::span<const Json> meshes = file.list("meshes");
    for (size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        const std::span<const Json> primitives = items_of(&meshes[mesh], "primitives");
        for (size_t place = 0; place < primitives.size(); ++place) {
            if (const Json* used = member(primitives[place], "material")) {
                Json& parts = *list.items()[file.index(*used, "materials")].find("parts");
                parts.items().push_back(Json::object(
                    {{"mesh", mesh}, {"name", name_of(meshes[mesh])}, {"primitive", place}}));
            }
        }
    }
    write(out, list.dump());
}

void GltfService::read_material(const char* path, uint32_t index, sconce_gltf_images images,
                                sconce_writer out) const {
    required(images.take, "images.take");
    LooseModel model(context(), path);
    if (const size_t count = model.file.list("materials").size(); index >= count) {
        model.source.refuse("MDL011",
                            fmt::format("there is no material {}: the model has {}", index, count));
    }

    std::vector<Problem> warnings;
    Material material = read_gltf_material(model.file, index, warnings);
    for (const Problem& warning : warnings) {
        context().warn(warning);
    }

    std::set<size_t> handed;
    for (const Map& map : material.maps) {
        if (handed.insert(map.image).second) {
            hand_over(model, map.image, images);
        }
        Json value = Json::object({{"texture", map.image}});
        apply_patch(value, map.options);
        material.document.find("parameters")->set(map.parameter, std::move(value));
    }
    write(out, material.document.dump());
}

} // namespace sconce::model_import
