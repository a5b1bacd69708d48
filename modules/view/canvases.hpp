#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/gpu.h>

namespace sconce::view {

/// A view's spare images. Each lasts for as long as every frame uses it.
class Canvases {
public:
    explicit Canvases(const sconce_gpu& gpu) : _gpu(gpu) {}

    /// The image of that size and number. What it holds is undefined.
    sconce_image get(int32_t width, int32_t height, uint32_t number);
    void start_frame();

private:
    struct Canvas {
        int32_t width;
        int32_t height;
        uint32_t number;
        bool used;
        Owned<sconce_image> image;
    };

    const sconce_gpu& _gpu;
    std::vector<Canvas> _canvases;
};

} // namespace sconce::view
