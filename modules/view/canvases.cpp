#include "canvases.hpp"

namespace sconce::view {

sconce_image Canvases::get(CanvasShape shape, uint32_t number) {
    for (Canvas& canvas : _canvases) {
        if (canvas.shape == shape && canvas.number == number) {
            canvas.used = true;
            return canvas.image;
        }
    }

    const sconce_image_desc desc{.format = shape.format,
                                 .width = static_cast<uint32_t>(shape.width),
                                 .height = static_cast<uint32_t>(shape.height),
                                 .samples = shape.samples};
    _canvases.push_back(
        {shape, number, true, own(_gpu, _gpu.create_image, _gpu.destroy_image, &desc)});
    return _canvases.back().image;
}

void Canvases::start_frame() {
    std::erase_if(_canvases, [](const Canvas& canvas) { return !canvas.used; });
    for (Canvas& canvas : _canvases) {
        canvas.used = false;
    }
}

} // namespace sconce::view
