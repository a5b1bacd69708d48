/// `analyzeModel` and `extractModel`.
#include "images.hpp"
#include "material_paths.hpp"
#include "relay.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/gltf.h>

#include <fmt/core.h>

#include <map>

namespace sconce::authoring {
namespace {

Json list_materials(const Work& work, const std::string& path) {
    const auto& gltf = work.context().require<sconce_gltf>();
    std::string text;
    check(gltf.list_materials(gltf.self, path.c_str(), append_to(text)));
    return Json::parse(text, {}, "AUT001");
}

/// Those that a model's import would give the image.
Json settings_for(std::string_view parameter) {
    if (parameter.ends_with("NormalMap")) {
        return Json::object({{"role", "normal"}, {"normalY", "up"}});
    }
    return parameter == "BaseColorMap" || parameter == "EmissiveMap"
               ? Json::object({{"role", "color"}, {"alpha", "straight"}})
               : Json::object({{"role", "data"}});
}

/// Writes each image once, though the model may hold it under several numbers.
class ImageWriter {
public:
    ImageWriter(Work& work, std::string prefix) : _work(work), _prefix(std::move(prefix)) {}

    Json read_material(const std::string& path, uint32_t index) {
        const sconce_gltf_images images{
            this, [](void* self, uint32_t image, const char* name, const void* bytes, size_t size) {
                auto& writer = *static_cast<ImageWriter*>(self);
                return writer._relay.run([&] {
                    writer.add(image, {name, {static_cast<const char*>(bytes), size}});
                });
            }};

        const auto& gltf = _work.context().require<sconce_gltf>();
        std::string text;
        _relay.finish(gltf.read_material(gltf.self, path.c_str(), index, images, append_to(text)));
        Json material = Json::parse(text, {}, "AUT001");
        name_files(*material.find("parameters"));
        return material;
    }

private:
    void add(uint32_t image, const ImageFile& file) {
        const std::string name = fmt::format("{}image{}.png", _prefix, image);
        const auto [first, is_new] = _by_content.emplace(fingerprint_of(file.bytes), name);
        _by_number[image] = first->second;
        if (is_new) {
            with_pixels(_work, file, [&](Pixels pixels) { write_png(_work, name, pixels); });
        }
    }

    /// An image with two roles gets those of both but no role, and so takes that of each slot.
    void name_files(Json& parameters) {
        std::map<std::string, Json> settings;
        for (const Json& value : std::vector(parameters.members())) {
            if (value.is(Json::Type::object)) {
                const std::string& name = _by_number.at(value.at("texture").integer(0, UINT32_MAX));
                parameters.find(value.key())->set("texture", name);

                const Json wanted = settings_for(value.key());
                Json& agreed = settings.try_emplace(name, wanted).first->second;
                const Json* role = agreed.find("role");
                const bool differs =
                    role == nullptr || role->string() != wanted.at("role").string();
                for (const Json& setting : wanted.members()) {
                    agreed.set(setting.key(), setting);
                }
                if (differs) {
                    agreed.erase("role");
                }
            }
        }
        for (const auto& [name, agreed] : settings) {
            write_settings(_work, name, agreed);
        }
    }

    Work& _work;
    std::string _prefix;
    Relay _relay;
    std::map<std::string, std::string> _by_content;
    std::map<int64_t, std::string> _by_number;
};

} // namespace

Json analyze_model(Work& work) {
    work.expect({"path"});
    const std::string path = from_path(work.path_of(work.request().at("path")));
    return Json::object({{"materials", list_materials(work, path)}, {"source", path}});
}

Json extract_model(Work& work) {
    work.expect({"path", "material"});
    const std::filesystem::path path = work.path_of(work.request().at("path"));
    const auto index = static_cast<uint32_t>(work.request().at("material").integer(0, UINT32_MAX));

    const Json materials = list_materials(work, from_path(path));
    Json material = ImageWriter(work, name_prefix(from_path(path.stem())))
                        .read_material(from_path(path), index);

    const Json& listed = materials.items().at(index);
    material.set("authoring", Json::object({{"name", listed.at("name")},
                                            {"model", from_path(path.filename())},
                                            {"material", index}}));
    return Json::object({{"resource", std::move(material)}, {"parts", listed.at("parts")}});
}

} // namespace sconce::authoring
