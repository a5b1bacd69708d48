#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/gpu.h>

namespace sconce::view {

struct CanvasShape {
    int32_t width = 0;
    int32_t height = 0;
    uint32_t format = SCONCE_FORMAT_SRGBA8;
    uint32_t samples = 1;

    bool operator==(const CanvasShape&) const = default;
};

/// A view's spare images. Each lasts for as long as every frame uses it.
class Canvases {
public:
    /// The numbers below it are the two that effects take turns to draw into.
    static constexpr uint32_t camera_number = 2;
    static constexpr uint32_t first_pass_number = 3;

    explicit Canvases(const sconce_gpu& gpu) : _gpu(gpu) {}

    /// The image of that shape and number, with what was last drawn into it in this frame.
    sconce_image get(CanvasShape shape, uint32_t number);
    void start_frame();

private:
    struct Canvas {
        CanvasShape shape;
        uint32_t number;
        bool used;
        Owned<sconce_image> image;
    };

    const sconce_gpu& _gpu;
    std::vector<Canvas> _canvases;
};

} // namespace sconce::view
