#include "codecs.hpp"
#include "importer.hpp"
#include "settings.hpp"

#include <sconce/codecs.h>

namespace sconce::texture_import {
namespace {

constexpr sconce_code code_list[] = {
    {"TEX001", "A texture's setting, role, rectangle, size or pivot is invalid.",
     "Correct the texture's .meta file, or its sheet's JSON file."},
    {"TEX002", "A channel that a texture's settings name does not resolve.",
     R"(Correct the reference in the texture's .meta file, or set the channel to "none".)"},
    {"TEX003", "An image cannot be imported: it is damaged, or is in another format.",
     "Export the image again as a PNG file."},
    {"TEX004", "An image file, or its decoded pixels, would take more than 256 MiB.",
     "Scale the image down, or split it."},
    {"TEX005", "A texture's .meta file has a setting that Sconce does not know.",
     "Correct or remove the setting."},
    {"TEX006", "A PNG file cannot be written.",
     "Check that its folder exists, may be written to, and has room."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context) : _codecs(context), _importer(context) {
        context.contribute(codes);
        context.contribute(_textures);
        context.provide(_service);
    }

private:
    Codecs _codecs;
    Importer _importer;
    sconce_codecs _service{.self = &_codecs,
                           .decode = method<&Codecs::decode>,
                           .lend = method<&Codecs::lend>,
                           .decode_levels = method<&Codecs::decode_levels>,
                           .save_png = method<&Codecs::save_png>,
                           .encode_png = method<&Codecs::encode_png>};
    std::string _schema = settings_schema();
    sconce_importer _textures{.version = 1,
                              .self = &_importer,
                              .kind = "texture",
                              .accepts = Importer::accepts,
                              .cook = method<&Importer::cook>,
                              .describe = method<&Importer::describe>,
                              .schema = _schema.c_str(),
                              .settings = method<&Importer::settings>,
                              .guess = method<&Importer::guess>,
                              .gather = method<&Importer::gather>};
};

} // namespace
} // namespace sconce::texture_import

SCONCE_PLUGIN(sconce::texture_import::Plugin)
