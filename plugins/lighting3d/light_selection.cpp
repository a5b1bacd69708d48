#include "light_selection.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <numbers>

namespace sconce::lighting3d {
namespace {

/// A physical light with no range ends where a white surface would show this little.
constexpr float faintest = 1e-5F;

SeenLight see(const sconce_light3d& given, const sconce_open_space& space) {
    SeenLight seen{.given = &given,
                   .offset = vector_of(given.position) - vector_of(space.eye),
                   .axis = glm::normalize(glm::dvec3(vector_of(given.direction))),
                   .light = vector_of(given.color) * given.intensity};
    if (seen.is_physical()) {
        seen.light /= std::numbers::pi_v<float>;
    }

    const bool shadows = (given.flags & SCONCE_LIGHT3D_SHADOWS) != 0;
    const float brightness = std::max({seen.light.r, seen.light.g, seen.light.b});
    if (seen.is_sun()) {
        seen.radius = INFINITY;
        seen.rank = brightness;
        seen.face_count = shadows ? cascade_count : 0;
        return seen;
    }

    seen.range = std::max(given.range > 0 ? given.range : std::sqrt(brightness / faintest), 1e-6F);
    seen.center = seen.offset;
    seen.radius = seen.range;
    seen.rank = brightness / (1 + glm::dot(seen.offset, seen.offset) / (seen.range * seen.range));
    seen.face_count = shadows ? 6 : 0;

    if (!seen.is_point()) {
        // The sphere passes through the cone's rim, and where the cone is narrow through its tip.
        const float cosine = std::cos(glm::radians(given.outer_degrees));
        const bool narrow = given.outer_degrees < 45;
        const float ahead = seen.range * (narrow ? 0.5F / cosine : cosine);
        seen.center += ahead * seen.axis;
        seen.radius = narrow ? ahead : seen.range * std::sqrt(1 - cosine * cosine);
        seen.face_count = shadows ? 1 : 0;
    }
    return seen;
}

bool reaches_picture(const SeenLight& light, const sconce_open_space& space) {
    return light.rank > 0 &&
           std::all_of(std::begin(space.planes), std::end(space.planes), [&](const float* plane) {
               return glm::dot(vector_of(plane), light.center) + plane[3] >= -light.radius;
           });
}

bool outranks(const SeenLight& a, const SeenLight& b) {
    return a.rank != b.rank ? a.rank > b.rank : a.given < b.given;
}

void spend_faces(std::vector<SeenLight>& lights, uint32_t faces, LeftOut& left_out) {
    uint32_t cascades = cascade_count;
    std::erase_if(lights, [&](const SeenLight& light) {
        uint32_t& budget = light.is_sun() ? cascades : faces;
        if (light.face_count > budget) {
            ++(light.is_sun() ? left_out.suns : left_out.shadows);
            return true;
        }
        budget -= light.face_count;
        return false;
    });
}

} // namespace

LeftOut select_lights(std::span<const sconce_light3d> lights, const sconce_open_space& space,
                      uint32_t face_budget, std::vector<SeenLight>& out) {
    out.clear();
    uint32_t faces = 0;
    uint32_t cascades = 0;
    for (const sconce_light3d& given : lights) {
        const SeenLight seen = see(given, space);
        if ((given.layers & space.layers) != 0 && reaches_picture(seen, space)) {
            out.push_back(seen);
            (seen.is_sun() ? cascades : faces) += seen.face_count;
        }
    }

    LeftOut left_out;
    if (faces > face_budget || cascades > cascade_count || out.size() > SCONCE_MAX_LIGHTS3D) {
        std::sort(out.begin(), out.end(), outranks);
        spend_faces(out, face_budget, left_out);

        const size_t kept = std::min<size_t>(out.size(), SCONCE_MAX_LIGHTS3D);
        left_out.lights = static_cast<uint32_t>(out.size() - kept);
        out.resize(kept);
        std::sort(out.begin(), out.end(),
                  [](const SeenLight& a, const SeenLight& b) { return a.given < b.given; });
    }
    return left_out;
}

void report_lights(std::span<const sconce_light3d> lights, const sconce_open_space& space,
                   std::span<const SeenLight> kept, const sconce_lighting3d& lighting,
                   std::vector<sconce_light_report>& out) {
    for (const sconce_light3d& given : lights) {
        const SeenLight seen = see(given, space);
        sconce_light_report report{
            .position = {given.position[0], given.position[1], given.position[2]}};
        if (!kept.empty() && kept.front().given == &given) {
            kept = kept.subspan(1);
            report.shadow_faces = seen.face_count;
            report.shadow_resolution =
                seen.face_count > 0 ? std::bit_ceil(lighting.shadow_resolution) : 0;
        } else if ((given.layers & space.layers) != 0 && reaches_picture(seen, space)) {
            report.fate = seen.face_count > 0 ? SCONCE_LIGHT_SHADOW_OMITTED : SCONCE_LIGHT_EXCLUDED;
        } else {
            continue;
        }
        out.push_back(report);
    }
}

} // namespace sconce::lighting3d
