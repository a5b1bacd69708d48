#include "builtins.h"
#include "components.hpp"
#include "footprints.hpp"
#include "noise.hpp"
#include "systems.hpp"

namespace sconce::render2d {
namespace {

constexpr sconce_code codes[] = {
    {"SCN020", "There are more sprites, overrides, triangles or names of channels than the limit.",
     "For a camera or a list, use up to 16,777,216 sprites, and 64 MiB of overrides and meshes. "
     "Use up to 6 channel names."},
    {"SCN021", "An override has a wrong name, type or value, or is a sprite's ninth.",
     "Give finite values of the type that the shader declares, for up to 8 @instance parameters."},
    {"SCN022", "A mesh's indices or numbers are not valid.",
     "Give three indices for each triangle, each less than the number of vertices."},
    {"SCN023", "A font has no glyph for a character of a text, which shows as a box.",
     "Use a font that has it, or add it to the setting 'characters' in the font's .meta file."},
    {"SCN024", "An imported font is damaged, or is from another version of Sconce.",
     "Import or export the project again."},
    {"SCN025", "A Flipbook has no frames to play.",
     "Give its sprite a sheet with frames, or list textures in 'frames'."},
    {"SCN026", "A text is in a script that runs from right to left, or joins or reorders letters.",
     "Sconce does not shape such text. Draw it into a texture with a library that does."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context)
        : _service(context), _texts(context, _service), _flipbooks(context),
          _systems(context, _service, _texts, _flipbooks),
          _footprints(context, _service, _flipbooks) {
        // Like the embedded ones, it must last while anyone holds it, which may be past this
        // plugin.
        static const std::vector<uint8_t> noise = noise_artifact();
        _noise = {"texture", "Noise", noise.data(), noise.size()};

        context.contribute(explanations);
        context.contribute(sprite_component);
        context.contribute(mesh_component);
        context.contribute(text_component);
        context.contribute(flipbook_component);
        context.contribute(sconce_embedded_builtins);
        context.contribute(_builtins);
    }

private:
    sconce_builtin _noise{};
    sconce_builtins _builtins{.count = 1, .builtins = &_noise};
    SpriteService _service;
    TextService _texts;
    Flipbooks _flipbooks;
    Systems _systems;
    Footprints _footprints;
};

} // namespace
} // namespace sconce::render2d

SCONCE_PLUGIN(sconce::render2d::Plugin)
