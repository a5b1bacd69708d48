#pragma once

#include "images.hpp"
#include "stages.hpp"

namespace sconce::gpu {

/// Resolves samples with a shader, where `Capabilities::resolves_by_shader` says so.
class SampleMean {
public:
    SampleMean(Device& device, Stages& stages) : _device(device), _stages(stages) {}

    /// In a pass over all of the target.
    void draw(Image& from);

private:
    Device& _device;
    Stages& _stages;
    Device::Object _program;
};

} // namespace sconce::gpu
