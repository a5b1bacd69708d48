/// What makes a light or an environment valid, for hosts and scenes alike.
#pragma once

#include <sconce/cpp/error.hpp>
#include <sconce/lights2d.h>

namespace sconce::lighting {

/// A field, by its name in a scene, and a sentence about it. All are null where nothing is wrong.
struct Fault {
    const char* field = nullptr;
    const char* rule = nullptr;
    const char* code = nullptr;
    uint32_t severity = SCONCE_ERROR;

    explicit operator bool() const { return field != nullptr; }
    /// `outcome` says what became of the thing at fault: "the light is left out".
    [[nodiscard]] Problem problem(std::string_view outcome, Origin origin = {}) const;
};

inline constexpr Fault transform_fault{"transform", "is not finite, or has a scale of 0", "LGT007",
                                       SCONCE_WARNING};

Fault judge(const sconce_light2d& light);
Fault judge(const sconce_environment2d& environment);
Fault judge_cookie(const sconce_texture_desc& cookie);

/// Whether neither axis is 0.
constexpr bool has_scale(const float (&transform)[6]) {
    return (transform[0] != 0 || transform[1] != 0) && (transform[2] != 0 || transform[3] != 0);
}

} // namespace sconce::lighting
