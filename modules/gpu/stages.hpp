#pragma once

#include "device.hpp"

#include <deque>

namespace sconce::gpu {

/// Compiles shader stages, and keeps the latest. Many programs have the same vertex stage, as do
/// the versions of one that is being edited.
class Stages {
public:
    explicit Stages(Device& device) : _device(device) {}

    /// Within a scope. The shader may have failed to compile, and lasts until the next call or for
    /// as long as it is attached.
    GLuint compile(Device::Kind kind, std::string source);

private:
    struct Stage {
        Device::Kind kind;
        std::string source;
        Device::Object shader;
    };

    Device& _device;
    std::deque<Stage> _stages; ///< The one that was used last is first.
};

} // namespace sconce::gpu
