#include "components.hpp"
#include "view_service.hpp"

namespace sconce::view {
namespace {

constexpr sconce_code codes[] = {
    {"GPU020", "A view's size is 0, or past the limit.",
     "Use at least 1 x 1 pixels, and at most as many as 8192 x 8192."},
    {"GPU021", "A camera or its output has a value that is out of range or not finite.",
     "Correct the camera as the message says."},
    {"GPU022", "The name of a debug display is unknown.", "Use lighting, normals or shadows."},
    {"GPU023", "A value for an effect has a wrong name or type, or is not finite.",
     "Use the name and the type that the effect's shader declares."},
    {"GPU024", "An effect's shader needs a pass that no loaded plugin offers.",
     "Correct the name in `#pragma needs`, or load the plugin that has the pass."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context) {
        context.contribute(explanations);
        context.contribute(camera_component);
        context.contribute(camera_system);
    }

private:
    ViewService _service;
};

} // namespace
} // namespace sconce::view

SCONCE_PLUGIN(sconce::view::Plugin)
