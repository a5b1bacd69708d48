#include "cook.hpp"
#include "gltf_service.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::model_import {
namespace {

constexpr sconce_code code_list[] = {
    {"MDL001", "A model is damaged, or breaks the rules of its format.",
     "Export the model again, or correct what the message names."},
    {"MDL002", "A model's buffer is missing, or is too short.",
     "Put the whole file where the model names it, from the model's folder."},
    {"MDL003", "A model requires a glTF extension that Sconce lacks.",
     "Export the model without that extension."},
    {"MDL004", "A model uses a glTF extension that Sconce lacks, so it may look different.",
     "Export the model without that extension, or accept the difference."},
    {"MDL005", "A model's texture or MTL material is missing or unusable, so it is left out.",
     "Put the file where the model names it, from the model's folder."},
    {"MDL006", "A model is past a limit of size or depth.", "Split the model, or simplify it."},
    {"MDL007", "A model's buffer has a URI that is no path. Sconce never uses the network.",
     "Put the file beside the model, and name it by its path."},
    {"MDL008", "A model's setting is invalid.", "Correct the setting in the model's .meta file."},
    {"MDL009", "A model's .meta file has a setting that Sconce does not know.",
     "Correct or remove the setting."},
    {"MDL010", "A model's .meta file has edits of a material that the model no longer has.",
     "Put the material back, or remove its member of \"edits\"."},
    {"MDL011", "A model has no material of that number.",
     "Count from 0. `sconce inspect` lists the model's materials in order."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin : public Provider {
public:
    explicit Plugin(Context context) : Provider(context), _captures(context, true), _gltf(context) {
        context.contribute(codes);
        context.contribute(_importer);
    }

private:
    static uint32_t accepts(void* /*self*/, const sconce_source* source) {
        return source->path != nullptr && is_model(source->path) ? SCONCE_ACCEPT : 0;
    }

    void cook(const sconce_source* given, sconce_writer out) {
        const sconce_source source = read_source(given);
        const std::string_view options = source.options != nullptr ? source.options : "";
        if (options == material_bundle) {
            Cook(context(), source, false).write_materials(out);
        } else if (options == image_bundle) {
            Cook(context(), source, false).write_images(_captures, out);
        } else if (options == shape_bundle) {
            // An OBJ has none, and its geometry is slow to read.
            Cook(context(), source, !has_extension(source.path, ".obj")).write_shapes(out);
        } else {
            Cook(context(), source, true).write_merged(out);
        }
    }

    void describe(const sconce_source* given, sconce_writer out) const {
        write(out, Cook(context(), read_source(given), true).describe().dump());
    }

    void settings(const sconce_source* given, sconce_writer out) const {
        const Settings settings = Settings::of(read_source(given));
        settings.warn_of_unknown(context());
        write(out, settings.in_effect().dump());
    }

    /// Embedded images are cooked by the importers of textures.
    void fingerprint(sconce_writer out) const {
        context().each<sconce_importer>([&](const sconce_importer& other) {
            if (other.kind != nullptr && std::string_view(other.kind) == "texture") {
                write(out, std::to_string(other.version) + ' ');
            }
        });
    }

    Captures _captures;
    GltfService _gltf;
    sconce_importer _importer{.version = 2,
                              .self = this,
                              .kind = model_kind,
                              .accepts = accepts,
                              .cook = method<&Plugin::cook>,
                              .describe = method<&Plugin::describe>,
                              .schema = settings_schema,
                              .settings = method<&Plugin::settings>,
                              .fingerprint = method<&Plugin::fingerprint>};
};

} // namespace
} // namespace sconce::model_import

SCONCE_PLUGIN(sconce::model_import::Plugin)
