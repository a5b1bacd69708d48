// A plugin that the studio knows nothing of: a component, and logic that takes a key.
#include <sconce/components.h>
#include <sconce/cpp/plugin.hpp>
#include <sconce/logic.h>

namespace {

struct Beacon {
    float period = 2;
    uint32_t tone = 0;
};

constexpr Beacon defaults;
constexpr const char* tones[] = {"low", "high", nullptr};
constexpr sconce_field fields[] = {
    {"period", "Seconds between two flashes", SCONCE_FIELD_FLOAT, offsetof(Beacon, period)},
    {.name = "tone",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Beacon, tone),
     .choices = tones},
};
constexpr sconce_component beacon{.data_size = sizeof(Beacon),
                                  .name = "Beacon",
                                  .defaults = &defaults,
                                  .fields = fields,
                                  .field_count = std::size(fields)};

struct Plugin : sconce::Provider {
    explicit Plugin(sconce::Context context) : Provider(context) {
        context.contribute(beacon);
        context.contribute(logic);
    }

    void nothing(sconce_scene /*scene*/) {}
    void step(sconce_scene /*scene*/, double /*time*/) {}

    /// G turns the wall green.
    void take(sconce_scene scene, const sconce_event* event) const {
        if (event->type == SCONCE_EVENT_KEY && event->code == 'G') {
            const auto& scenes = context().require<sconce_scenes>();
            sconce_node wall{};
            sconce::check(scenes.find_node(scenes.self, scene, "Wall", &wall));
            sconce::check(scenes.set(scenes.self, wall, "Sprite.tint", R"("#00ff00")"));
        }
    }

    sconce_logic logic{.self = this,
                       .start = sconce::method<&Plugin::nothing>,
                       .event = sconce::method<&Plugin::take>,
                       .step = sconce::method<&Plugin::step>,
                       .stop = sconce::method<&Plugin::nothing>};
};

} // namespace

SCONCE_PLUGIN(Plugin)
