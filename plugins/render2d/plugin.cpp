#include "builtins.h"
#include "sprite_component.hpp"

namespace sconce::render2d {
namespace {

constexpr sconce_code codes[] = {
    {"SCN020", "There are more sprites, or more names of channels, than the limit.",
     "Use up to 16,777,216 sprites for a camera or in a list, and up to 6 channel names."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context), _system(context, _service) {
        context.contribute(explanations);
        context.contribute(sconce_embedded_builtins);
    }

private:
    SpriteService _service;
    SpriteSystem _system;
};

} // namespace
} // namespace sconce::render2d

SCONCE_PLUGIN(sconce::render2d::Plugin)
