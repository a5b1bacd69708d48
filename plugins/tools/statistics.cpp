#include "statistics.hpp"

#include <fmt/core.h>

namespace sconce::tools {
namespace {

std::string counted(uint32_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace

sconce_stats stats_of(const sconce_views& views, sconce_view view) {
    sconce_stats stats;
    check(views.stats(views.self, view, &stats));
    return stats;
}

Json stats_value(const sconce_stats& stats) {
    return Json::object({{"drawCalls", stats.draw_calls},
                         {"sprites", stats.sprites},
                         {"meshes", stats.meshes},
                         {"culled", stats.culled},
                         {"triangles", stats.triangles},
                         {"lights", stats.lights},
                         {"lightsExcluded", stats.lights_excluded},
                         {"shadowLights", stats.shadow_lights},
                         {"shadowsOmitted", stats.shadows_omitted},
                         {"shadowFaces", stats.shadow_faces},
                         {"shadowsRebuilt", stats.shadows_rebuilt},
                         {"casterDraws", stats.caster_draws},
                         {"hdrCameras", stats.hdr_cameras},
                         {"cpuMs", stats.cpu_ms},
                         {"batchBreaks", Json::object({{"material", stats.material_breaks},
                                                       {"texture", stats.texture_breaks},
                                                       {"clip", stats.clip_breaks},
                                                       {"order", stats.order_breaks}})}});
}

std::string stats_text(const sconce_stats& stats) {
    std::string drawn = counted(stats.sprites, "sprite");
    if (stats.meshes > 0) {
        drawn = fmt::format("{}{} mesh{}, {}", stats.sprites > 0 ? drawn + ", " : "", stats.meshes,
                            stats.meshes == 1 ? "" : "es", counted(stats.triangles, "triangle"));
    }
    return fmt::format("{}, {} culled, {}, {}, {:.1f} ms", drawn, stats.culled,
                       counted(stats.lights, "light"), counted(stats.draw_calls, "draw call"),
                       stats.cpu_ms);
}

} // namespace sconce::tools
