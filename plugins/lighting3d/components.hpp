#pragma once

#include <sconce/components.h>
#include <sconce/cpp/node_notes.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/lights3d.h>

#include <array>
#include <string_view>
#include <vector>

namespace sconce::lighting3d {

inline constexpr std::string_view default_light_name = "light";

/// Offers `Lights` and `Sun`, and hands them and a model's `PunctualLight`s to `sconce_lights3d`,
/// as a host would. That must be provided first.
class Components : public Provider {
public:
    explicit Components(Context context);

private:
    void extract_lights(const sconce_extraction* extraction);
    void extract_suns(const sconce_extraction* extraction);
    void extract_punctual_lights(const sconce_extraction* extraction);

    /// Takes a light from its node's space to the world's.
    void add(sconce_light3d light, const sconce_instance& instance);
    void submit(sconce_view view);

    const sconce_lights3d& _service;
    std::vector<sconce_light3d> _lights;
    NodeNotes<> _notes;
    std::array<sconce_system, 3> _systems;
};

} // namespace sconce::lighting3d
