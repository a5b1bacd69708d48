#pragma once

#include "light_service.hpp"

#include <sconce/components.h>

#include <unordered_map>

namespace sconce::lighting {

/// Hands a scene's lights and environment to the service, as a host would.
class Systems : public Provider {
public:
    Systems(Context context, LightService& service);

private:
    void extract_lights(const sconce_extraction* extraction);
    void extract_environment(const sconce_extraction* extraction);
    void report_conflict(const sconce_instance& first, const sconce_instance& second,
                         LastingProblem& problem) const;

    LightService& _service;
    std::vector<sconce_light2d> _lights;
    std::unordered_map<uint64_t, LastingProblem> _bad_transforms; ///< By the light's node.
    std::unordered_map<uint64_t, LastingProblem> _conflicts;      ///< By the camera's node.
    sconce_system _light_system;
    sconce_system _environment_system;
};

} // namespace sconce::lighting
