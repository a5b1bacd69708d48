#pragma once

#include <sconce/cpp/context.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace sconce {

/// A view's problems that are judged again for each camera of each frame, one for each topic.
template <size_t Topics>
class CameraProblems {
public:
    /// Raises what `describe` returns, unless the camera had that topic's problem in its last
    /// frame.
    template <class Describe>
    void note(Context context, size_t camera, size_t topic, Describe&& describe) {
        _found[topic] = true;
        _by_camera.resize(std::max(_by_camera.size(), camera + 1));
        if (LastingProblem& problem = _by_camera[camera][topic]; !problem.raised()) {
            problem.raise(context, describe());
        }
    }

    /// Clears the camera's problems that were not noted since `start_again`.
    void clear_stopped(Context context, size_t camera) {
        for (size_t topic = 0; topic < Topics && camera < _by_camera.size(); ++topic) {
            if (!_found[topic]) {
                _by_camera[camera][topic].clear(context);
            }
        }
    }

    void start_again() { _found = {}; }

    void clear_all(Context context) {
        for (auto& problems : _by_camera) {
            for (LastingProblem& problem : problems) {
                problem.clear(context);
            }
        }
    }

private:
    std::array<bool, Topics> _found{};
    std::vector<std::array<LastingProblem, Topics>> _by_camera;
};

} // namespace sconce
