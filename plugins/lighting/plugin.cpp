#include "builtins.h"
#include "components.hpp"
#include "systems.hpp"

namespace sconce::lighting {
namespace {

constexpr sconce_code codes[] = {
    {"LGT001", "A light's type is unknown, or one of its values is out of range.",
     "Use the type \"point\", a range above 0, and a colour, intensity, height and falloff that "
     "are finite and not negative."},
    {"LGT003", "Environments conflict, a setting is out of range, or a camera does not resolve.",
     "Give each camera at most one environment, with an ambient that is not negative and "
     "maxLights from 0 to 4096."},
    {"LGT007", "A light's transform is not finite, or has a scale of 0.",
     "Correct the scale of the node and its parents. To switch a light off, disable its node."},
    {"LGT008", "More lights are in view than the budget, so the least of them are left out.",
     "Raise maxLights in the environment (up to 4096), or use fewer or smaller lights."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context), _systems(context, _service) {
        context.contribute(explanations);
        context.contribute(light_component);
        context.contribute(environment_component);
        context.contribute(sconce_embedded_builtins);
    }

private:
    LightService _service;
    Systems _systems;
};

} // namespace
} // namespace sconce::lighting

SCONCE_PLUGIN(sconce::lighting::Plugin)
