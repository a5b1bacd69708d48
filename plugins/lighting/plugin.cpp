#include "builtins.h"
#include "systems.hpp"
#include "trace_command.hpp"

namespace sconce::lighting {
namespace {

constexpr sconce_code codes[] = {
    {"LGT001", "A light's type is unknown, or one of its values is out of range.",
     "Correct the value as the message says. The types are point, spot, sprite and directional, "
     "and angles are in radians."},
    {"LGT002", "A directional light asks for shadows, and only lights with a place can cast them.",
     "Turn its shadows off, or use a distant point light with a long range and a falloff of 0."},
    {"LGT003", "Environments conflict, a setting is out of range, or a camera does not resolve.",
     "Give each camera at most one environment, and correct the value as the message says."},
    {"LGT004", "An occluder's contour is invalid, or its source or cull mode is unknown.",
     "Give either a shape, or up to 256 points in order around the outline, each once. The cull "
     "modes are none, clockwise and counterClockwise."},
    {"LGT005", "The node, the provider or the key of an occluder's shape is missing.",
     "Correct the node and the key, and load the plugin that provides the shape."},
    {"LGT006",
     "A cookie, normal map or emission map is missing, or has the wrong role, size or trim. It is "
     "taken as flat.",
     "Correct the reference, or the texture's settings. A cookie's role is cookie-mask, and a map "
     "has the size and frames of its picture."},
    {"LGT007", "A light's or an occluder's transform is not finite, or has a scale of 0.",
     "Correct the scale of the node and its parents. To switch one off, disable its node."},
    {"LGT008",
     "Lights, shadows or occluders are past their budget, or the target cannot hold the output.",
     "Raise maxLights (up to 4096) or shadowBudget (up to 256) in the environment, keep to 65,536 "
     "occluders, and give additive light an opaque background."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context)
        : _service(context), _systems(context, _service), _trace(context) {
        context.contribute(explanations);
        context.contribute(light_component);
        context.contribute(occluder_component);
        context.contribute(environment_component);
        context.contribute(sconce_embedded_builtins);
    }

private:
    LightService _service;
    Systems _systems;
    TraceCommand _trace;
};

} // namespace
} // namespace sconce::lighting

SCONCE_PLUGIN(sconce::lighting::Plugin)
