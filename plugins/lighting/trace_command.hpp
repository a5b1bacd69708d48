#pragma once

#include "tracing.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>
#include <sconce/textures.h>

namespace sconce::lighting {

/// `occluder trace`: a contour from a sprite's alpha.
class TraceCommand : public Provider {
public:
    explicit TraceCommand(Context context);

private:
    void run(const sconce_invocation* invocation) const;
    [[nodiscard]] Silhouette silhouette_of(sconce_texture texture, const std::string& image,
                                           double threshold) const;

    sconce_command _table;
};

} // namespace sconce::lighting
