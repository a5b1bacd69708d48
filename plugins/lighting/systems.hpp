#pragma once

#include "components.hpp"
#include "light_service.hpp"
#include "shape_source.hpp"

#include <sconce/cpp/node_notes.hpp>

namespace sconce::lighting {

/// Hands a scene's lights, occluders and environment to the service, as a host would.
class Systems : public Provider {
public:
    Systems(Context context, LightService& service);

private:
    void extract_lights(const sconce_extraction* extraction);
    void extract_occluders(const sconce_extraction* extraction);
    void extract_environment(const sconce_extraction* extraction);

    void add_light(const sconce_instance& instance, const Light2D& data);
    void add_occluder(const sconce_extraction& extraction, const sconce_instance& instance,
                      const LightOccluder2D& data);
    /// Whether the environment is for a camera, or for all.
    bool check_camera(const sconce_extraction& extraction, const sconce_instance& instance,
                      sconce_node camera);

    LightService& _service;
    std::vector<sconce_light2d> _lights;
    std::vector<sconce_occluder2d> _occluders;
    ShapeSource _shapes;
    NodeNotes<> _light_notes;
    NodeNotes<KnownShape> _occluder_notes;
    NodeNotes<> _environment_notes;
    NodeNotes<> _camera_notes;
    std::array<sconce_system, 3> _tables;
};

} // namespace sconce::lighting
