#include "material_file.hpp"
#include "material_reloader.hpp"
#include "texture_reloader.hpp"
#include "texture_service.hpp"

namespace sconce::materials {
namespace {

constexpr sconce_code codes[] = {
    {"SHD020", "A material is not valid JSON, or has a value of the wrong type.",
     "Correct the material as the message says."},
    {"SHD021", "A material has a value that fits no parameter of its shader.",
     "Correct the name or the type, or remove it."},
    {"SHD022", "A parameter was set by a wrong name, or to a value of the wrong type.",
     "Use the name and the type that the shader declares."},
    {"SHD023", "A material is used on something outside its shader's domain.",
     "Use a material whose shader has that `#pragma domain`."},
    {"SHD024", "A prepared shader is damaged, or is from a newer Sconce.", "Compile it again."},
    {"SHD025", "A material asks for a variant that its shader does not declare.",
     "Correct the name, or add `#pragma variant` for it to the shader."},
    {"SHD026", "A material has a field that Sconce does not know. A save keeps it.",
     "Correct or remove the field."},
    {"TEX010", "A texture's size, format, rectangle or byte count is not possible.",
     "Give four bytes for each texel, or whole blocks for each level, within the texture."},
    {"TEX011", "A reference names a frame, or a tag, that its sheet does not have.",
     "Use one that `sconce inspect` lists for the sheet."},
    {"TEX012", "A texture's role does not fit its use.",
     "Load the map with the role that it is used in, or correct \"role\" in its .meta file."},
    {"TEX013", "A cooked texture is damaged, or is from a newer Sconce.",
     "Import its source again."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context)
        : _context(context), _textures(context), _materials(context, _textures.store()),
          _texture_reloader(context, _textures.store()),
          _material_reloader(context, _textures.store(), _materials.shelf()),
          _importer(material_importer(_context)) {
        context.contribute(explanations);
        context.contribute(_importer);
    }

private:
    Context _context;
    TextureService _textures;
    MaterialService _materials;
    TextureReloader _texture_reloader;
    MaterialReloader _material_reloader;
    sconce_importer _importer;
};

} // namespace
} // namespace sconce::materials

SCONCE_PLUGIN(sconce::materials::Plugin)
