/// The value of a clip's channel at a time, as in appendix C of the glTF 2.0 specification.
#pragma once

#include <sconce/cpp/mesh_artifact.hpp>

namespace sconce::render3d::scenes {

/// Where in a clip `seconds` falls. One that does not loop stays at its ends.
double time_in_clip(double seconds, double duration, bool loop);

/// Writes the channel's `lanes` numbers. Before the first key and after the last, it has theirs. A
/// rotation may not be of length 1.
void sample_channel(const ClipsArtifact& clips, const ClipChannel& channel, double time,
                    float* out);

} // namespace sconce::render3d::scenes
