#include "gpu_service.hpp"

namespace sconce::gpu {
namespace {

constexpr sconce_code codes[] = {
    {"GPU001", "There is no usable OpenGL 3.3 or OpenGL ES 3.0 context.",
     "Install a graphics driver. Mesa's needs no GPU: on Debian, libegl-mesa0 and "
     "libgl1-mesa-dri."},
    {"GPU002", "An image or buffer is larger than the device allows, or than its memory holds.",
     "Use a smaller size, or fewer large textures."},
    {"GPU003", "The device cannot use a format in this way.",
     "Use a format of four bytes a texel."},
    {"GPU004", "The driver did not compile or link a shader, or the shader is past its limits.",
     "Simplify the shader as the message says, or update the driver."},
    {"GPU005", "The framebuffer to present to cannot be drawn into.",
     "Pass a complete framebuffer of the device's context. A headless device has no framebuffer "
     "0: read the view instead."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context) { context.contribute(explanations); }

private:
    GpuService _service;
};

} // namespace
} // namespace sconce::gpu

SCONCE_PLUGIN(sconce::gpu::Plugin)
