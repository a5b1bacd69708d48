#include "builtins.h"
#include "components.hpp"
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
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context), _systems(context, _service) {
        const std::span embedded(sconce_embedded_builtins.builtins, sconce_embedded_builtins.count);
        std::copy_if(embedded.begin(), embedded.end(), std::back_inserter(_offered),
                     [](const sconce_builtin& builtin) { return builtin.name != core_shader; });
        // Like the embedded ones, it must last while anyone holds it, which may be past this
        // plugin.
        static const std::vector<uint8_t> noise = noise_artifact();
        _offered.push_back({"texture", "Noise", noise.data(), noise.size()});
        _builtins = {.count = static_cast<uint32_t>(_offered.size()), .builtins = _offered.data()};

        context.contribute(explanations);
        context.contribute(sprite_component);
        context.contribute(mesh_component);
        context.contribute(_builtins);
    }

private:
    std::vector<sconce_builtin> _offered;
    sconce_builtins _builtins;
    SpriteService _service;
    Systems _systems;
};

} // namespace
} // namespace sconce::render2d

SCONCE_PLUGIN(sconce::render2d::Plugin)
