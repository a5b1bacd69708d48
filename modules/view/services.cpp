#include "services.hpp"

#include <sconce/cpp/drawing.hpp>

namespace sconce::view {

Services::Services(Context with)
    : context(with), device(with.require<sconce_device>()), gpu(with.require<sconce_gpu>()),
      textures(with.require<sconce_textures>()), block_slot(slot_of(gpu, "SconceView")),
      space_slot(slot_of(gpu, "SconceCamera3D")), tones_slot(slot_of(gpu, "sconce_tones_early")),
      debug_slot(slot_of(gpu, "sconce_any_debug")), copier(gpu), resolver(gpu) {}

sconce_device_info Services::describe_device() const {
    sconce_device_info info;
    check(device.describe(device.self, &info));
    return info;
}

} // namespace sconce::view
