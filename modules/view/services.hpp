#pragma once

#include "copier.hpp"
#include "resolver.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/device.h>
#include <sconce/textures.h>

namespace sconce::view {

/// What all views work with.
struct Services {
    explicit Services(Context with);

    [[nodiscard]] sconce_device_info describe_device() const;

    Context context;
    const sconce_device& device;
    const sconce_gpu& gpu;
    const sconce_textures& textures;
    uint32_t block_slot = 0;
    uint32_t space_slot = 0;
    uint32_t tones_slot = 0;
    uint32_t debug_slot = 0;
    Copier copier;
    Resolver resolver;
};

} // namespace sconce::view
