#include "components.hpp"
#include "light_service.hpp"

namespace sconce::lighting3d {
namespace {

constexpr sconce_code codes[] = {
    {"LGT020", "A 3D light, or a setting for its shadows, has a value that is out of range.",
     "Correct the value as the message says. A node has up to 16 lights, each with its own name, "
     "and angles are half-angles in degrees."},
    {"LGT021", "A record of a node's lights is damaged, or is of another version.",
     "Apply all the bytes that write_record gave, in a Sconce that reads their version."},
    {"LGT022", "3D lights or their shadows are past their budget. Those lights are left out.",
     "Raise shadowFaces (up to 16), give shadows to one sun, and keep to 4,096 lights in view."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context), _components(context) {
        context.contribute(explanations);
    }

private:
    LightService _service;
    Components _components;
};

} // namespace
} // namespace sconce::lighting3d

SCONCE_PLUGIN(sconce::lighting3d::Plugin)
