/// Playing a scene with the game logic of the loaded plugins.
#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/logic.h>

#include <algorithm>
#include <vector>

namespace sconce {

/// A copy of a scene, and the logic that plays it. The original is never changed, so it can go on
/// reloading; make a new `Play` to start again. Logic that fails has been reported, and is stopped.
class Play {
public:
    Play(Context context, sconce_scene original)
        : _scenes(context.require<sconce_scenes>()),
          _copy(own(_scenes, _scenes.copy, _scenes.destroy, original)) {
        check(_scenes.set_time(_scenes.self, _copy, 0));
        context.each<sconce_logic>([&](const sconce_logic& logic) {
            if (logic.start(logic.self, _copy) == SCONCE_OK) {
                _running.push_back(logic);
            }
        });
    }
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    ~Play() {
        for (const sconce_logic& logic : _running) {
            logic.stop(logic.self, _copy);
        }
    }

    /// The scene to draw.
    [[nodiscard]] sconce_scene scene() const { return _copy; }
    /// Without any, playing only moves the scene's clock.
    [[nodiscard]] bool has_logic() const { return !_running.empty(); }
    /// For `sconce_scene_draw`: how far the clock is between two steps.
    [[nodiscard]] float blend() const { return static_cast<float>(_owed); }

    void take(const sconce_event& event) {
        tell_each(
            [&](const sconce_logic& logic) { return logic.event(logic.self, _copy, &event); });
    }

    /// Takes one step, whatever the time.
    void step() {
        const double time = static_cast<double>(++_steps) / SCONCE_STEPS_PER_SECOND;
        check(_scenes.set_time(_scenes.self, _copy, time));
        tell_each([&](const sconce_logic& logic) { return logic.step(logic.self, _copy, time); });
    }

    /// Takes the steps that are due once `seconds` more have passed. After a stall the game falls
    /// behind, and does not leap.
    void advance(double seconds) {
        constexpr double longest_frame = 0.25;
        _owed += std::clamp(seconds, 0.0, longest_frame) * SCONCE_STEPS_PER_SECOND;
        while (_owed >= 1) {
            _owed -= 1;
            step();
        }

        // Blended poses lie between the last two steps, and animations must agree with them.
        const double steps = std::max(static_cast<double>(_steps) - 1 + _owed, 0.0);
        const double time = steps / SCONCE_STEPS_PER_SECOND;
        check(_scenes.set_time(_scenes.self, _copy, time));
    }

private:
    template <class Call>
    void tell_each(const Call& call) {
        for (auto logic = _running.begin(); logic != _running.end();) {
            if (call(*logic) == SCONCE_OK) {
                ++logic;
            } else {
                logic->stop(logic->self, _copy);
                logic = _running.erase(logic);
            }
        }
    }

    const sconce_scenes& _scenes;
    Owned<sconce_scene> _copy;
    std::vector<sconce_logic> _running;
    uint64_t _steps = 0;
    double _owed = 0; ///< In steps.
};

} // namespace sconce
