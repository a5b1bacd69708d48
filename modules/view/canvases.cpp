#include "canvases.hpp"

namespace sconce::view {

sconce_image Canvases::get(int32_t width, int32_t height, uint32_t number) {
    for (Canvas& canvas : _canvases) {
        if (canvas.width == width && canvas.height == height && canvas.number == number) {
            canvas.used = true;
            return canvas.image;
        }
    }

    const sconce_image_desc desc{.width = static_cast<uint32_t>(width),
                                 .height = static_cast<uint32_t>(height)};
    _canvases.push_back(
        {width, height, number, true, own(_gpu, _gpu.create_image, _gpu.destroy_image, &desc)});
    return _canvases.back().image;
}

void Canvases::start_frame() {
    std::erase_if(_canvases, [](const Canvas& canvas) { return !canvas.used; });
    for (Canvas& canvas : _canvases) {
        canvas.used = false;
    }
}

} // namespace sconce::view
