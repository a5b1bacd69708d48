#include "components.hpp"

#include <cstddef>

namespace sconce::platformer {
namespace {

constexpr Body body_defaults;
constexpr const char* motions[] = {"fixed", "driven", "loose", "upright", nullptr};
constexpr sconce_field body_fields[] = {
    {.name = "motion",
     .summary = "A driven body follows its node's animation; an upright one never topples",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Body, motion),
     .choices = motions},
    {"size", "Of a box about the node, in world units", SCONCE_FIELD_VEC2, offsetof(Body, size)},
};

constexpr Runner runner_defaults;
constexpr sconce_field runner_fields[] = {
    {"speed", "World units for a second", SCONCE_FIELD_FLOAT, offsetof(Runner, speed)},
    {"jump", "The height of a full jump", SCONCE_FIELD_FLOAT, offsetof(Runner, jump)},
    {"lowest", "Whatever falls below this height is put back", SCONCE_FIELD_FLOAT,
     offsetof(Runner, lowest)},
    {"camera", "The node that follows it", SCONCE_FIELD_NODE, offsetof(Runner, camera)},
    {"scroll", "How far to the right the camera may go", SCONCE_FIELD_FLOAT,
     offsetof(Runner, scroll)},
    {"score", "The Text that counts the embers", SCONCE_FIELD_NODE, offsetof(Runner, score)},
    {"ending", "The node that is enabled at the goal", SCONCE_FIELD_NODE, offsetof(Runner, ending)},
};

constexpr Trigger trigger_defaults;
constexpr const char* kinds[] = {"ember", "checkpoint", "goal", nullptr};
constexpr sconce_field trigger_fields[] = {
    {.name = "kind",
     .summary = "An ember is taken, a checkpoint is where a fall ends, and the goal ends the game",
     .type = SCONCE_FIELD_CHOICE,
     .offset = offsetof(Trigger, kind),
     .choices = kinds},
    {"size", "Of a box about the node, in world units", SCONCE_FIELD_VEC2, offsetof(Trigger, size)},
};

/// Box2D welds the corners of a smaller box, and loses precision over a larger one.
template <class Data>
const char* check_size(const void* data, const char** field) {
    const Point size = static_cast<const Data*>(data)->size;
    *field = "size";
    return size.x >= 0.1F && size.y >= 0.1F && size.x <= 1000 && size.y <= 1000
               ? nullptr
               : "must be from 0.1 to 1000 each way";
}

const char* check_runner(const void* data, const char** field) {
    const auto& runner = *static_cast<const Runner*>(data);
    const auto fits = [](float value) { return value > 0 && value <= 100; };
    if (runner.scroll < 0) {
        *field = "scroll";
        return "must be 0 or more";
    }
    *field = fits(runner.speed) ? "jump" : "speed";
    return fits(runner.speed) && fits(runner.jump) ? nullptr : "must be above 0, and up to 100";
}

constexpr sconce_component table[] = {
    {.data_size = sizeof(Body),
     .name = "Body",
     .summary = "A solid box. Its outline is the occluder shape \"body\"",
     .defaults = &body_defaults,
     .fields = body_fields,
     .field_count = std::size(body_fields),
     .check = check_size<Body>},
    {.data_size = sizeof(Runner),
     .name = "Runner",
     .summary = "Puts the node's Body under the player's keys, and picks its Flipbook's tag",
     .defaults = &runner_defaults,
     .fields = runner_fields,
     .field_count = std::size(runner_fields),
     .check = check_runner},
    {.data_size = sizeof(Trigger),
     .name = "Trigger",
     .summary = "Does something when the runner touches it",
     .defaults = &trigger_defaults,
     .fields = trigger_fields,
     .field_count = std::size(trigger_fields),
     .check = check_size<Trigger>},
};

} // namespace

std::span<const sconce_component> components() {
    return table;
}

} // namespace sconce::platformer
