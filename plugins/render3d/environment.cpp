#include "environment.hpp"

#include "builtins.h"
#include "prefilter.hpp"

#include <sconce/cpp/halves.hpp>
#include <sconce/cpp/pixels.hpp>

#include <fmt/core.h>

#include <numbers>

namespace sconce::render3d {
namespace {

/// The block `SconceEnvironment3D`.
struct EnvironmentBlock {
    Vec3 ambient{};
    float intensity = 0;
    float shift = 0;
    float roughest_level = 0;
    float sky_level = 0;
};

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr uint32_t around_and_blurred = SCONCE_SAMPLE_REPEAT_U | SCONCE_SAMPLE_MIPS;

/// Four for each texel.
template <class Texel>
std::vector<uint16_t> halves_of(const std::vector<Texel>& texels) {
    std::vector<uint16_t> halves(4 * texels.size());
    for (size_t index = 0; index < texels.size(); ++index) {
        for (int lane = 0; lane < Texel::length(); ++lane) {
            halves[4 * index + lane] = to_half(texels[index][lane]);
        }
    }
    return halves;
}

sconce_texture_desc describe(const sconce_texels& texels, sconce_texture texture) {
    sconce_texel_info info;
    check(texels.describe(texels.self, texture, &info));
    return info.desc;
}

Panorama read_panorama(const sconce_texels& texels, sconce_texture map) {
    const sconce_texture_desc desc = describe(texels, map);
    return panorama_of(desc.width, desc.height, [&](uint32_t first, uint32_t count, float* out) {
        check(texels.read_rows(texels.self, map, first, count, out));
    });
}

} // namespace

sconce_image Environments::KeptImage::on(const sconce_gpu& gpu, uint32_t device_generation) {
    if (generation != device_generation) {
        const sconce_image_desc desc{.format = SCONCE_FORMAT_RGBA16F,
                                     .width = width,
                                     .height = height,
                                     .levels = static_cast<uint32_t>(levels.size())};
        image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
        for (uint32_t level = 0; level < desc.levels; ++level) {
            const sconce_rect whole{0, 0, static_cast<int32_t>(level_side(width, level)),
                                    static_cast<int32_t>(level_side(height, level))};
            check(gpu.write_image(gpu.self, image, level, whole, levels[level].data(),
                                  std::span(levels[level]).size_bytes()));
        }
        generation = device_generation;
    }
    return image;
}

Environments::Environments(Context context)
    : Provider(context), _gpu(context.require<sconce_gpu>()),
      _texels(context.require<sconce_texels>()), _block_slot(slot_of(_gpu, "SconceEnvironment3D")),
      _reflections_slot(slot_of(_gpu, "sconce_reflections")),
      _reflectance_slot(slot_of(_gpu, "sconce_reflectance")),
      _sky_slot(slot_of(_gpu, "sconce_sky")),
      _watcher{.self = this, .changed = method<&Environments::changed>} {
    check(_gpu.bind_hint(_gpu.self, slot_of(_gpu, "sconce_any_light3d"), 0));
    context.contribute(_watcher);
}

void Environments::changed(sconce_texture texture, uint32_t change, sconce_rect /*area*/) {
    if (change != SCONCE_TEXTURE_RELINKED) {
        _reflections.erase(texture.id);
    }
}

void Environments::check_environment(const sconce_environment3d& environment) const {
    const auto& [red, green, blue] = environment.ambient;
    if (!all_finite(std::array{red, green, blue, environment.intensity, environment.rotation}) ||
        std::min({red, green, blue, environment.intensity}) < 0) {
        fail({.code = "MDL024",
              .message = "the environment's ambient light, intensity or rotation is not finite, "
                         "or one of the first two is negative"});
    }

    float unused = 0;
    if (environment.map.id != 0) {
        const char* name = describe(_texels, environment.map).name;
        if (_texels.read_rows(_texels.self, environment.map, 0, 0, &unused) != SCONCE_OK) {
            fail(
                {.code = "MDL024",
                 .message = fmt::format("the environment's map '{}' has no pixels in memory", name),
                 .status = SCONCE_UNSUPPORTED});
        }
    }
}

Environments::KeptImage& Environments::reflections_of(sconce_texture map) {
    if (const auto known = _reflections.find(map.id); known != _reflections.end()) {
        return known->second;
    }

    const std::vector<Panorama> levels =
        prefilter(map.id != 0 ? read_panorama(_texels, map) : studio_panorama());
    KeptImage kept{levels[0].width, levels[0].height()};
    for (const Panorama& level : levels) {
        kept.levels.push_back(halves_of(level.texels));
    }
    return _reflections[map.id] = std::move(kept);
}

void Environments::bind(const sconce_environment3d& environment, const sconce_open_view& view) {
    const auto& [red, green, blue] = environment.ambient;
    EnvironmentBlock block{.ambient = {red, green, blue},
                           .intensity = environment.intensity,
                           .shift = 0.5F + std::fmod(environment.rotation / (2 * half_turn), 1.0F)};
    sconce_image reflections{};
    _has_skybox = false;

    if (environment.map.id != 0 || (environment.flags & SCONCE_ENVIRONMENT_STUDIO) != 0) {
        KeptImage& kept = reflections_of(environment.map);
        reflections = kept.on(_gpu, view.device_generation);
        block.roughest_level = static_cast<float>(kept.levels.size() - 1);

        if ((environment.flags & SCONCE_ENVIRONMENT_SKYBOX) != 0 &&
            view.display <= SCONCE_DISPLAY_UNLIT) {
            block.sky_level = bind_sky(environment.map, reflections, view);
            _has_skybox = true;
        }
    }

    check(_gpu.bind_image(_gpu.self, _reflections_slot, reflections, around_and_blurred));
    check(_gpu.bind_block(_gpu.self, _block_slot, &block, sizeof block));
    bind_reflectance(view.device_generation);
}

void Environments::bind_reflectance(uint32_t device_generation) {
    constexpr uint32_t side = 32;
    if (_reflectance.levels.empty()) {
        _reflectance = {side, side, {halves_of(reflectance_table(side))}};
    }
    check(
        _gpu.bind_image(_gpu.self, _reflectance_slot, _reflectance.on(_gpu, device_generation), 0));
}

float Environments::bind_sky(sconce_texture map, sconce_image reflections,
                             const sconce_open_view& view) {
    sconce_image sky = reflections;
    float level = 0;
    if (map.id != 0) {
        check(_texels.image(_texels.self, map, &sky));

        const float* projection = view.space.projection;
        const float focal = projection[15] == 0 ? std::abs(projection[5]) : 1 + std::sqrt(2.0F);
        const float pixel_angle =
            2 / (focal * static_cast<float>(std::max(view.viewport.height, 1)));
        const auto rows = static_cast<float>(describe(_texels, map).height);
        level = std::max(std::log2(pixel_angle * rows / half_turn), 0.0F);
    }
    check(_gpu.bind_image(_gpu.self, _sky_slot, sky, around_and_blurred));
    return level;
}

void Environments::draw_skybox(sconce_stats& stats) {
    if (!_has_skybox) {
        return;
    }
    if (!_skybox) {
        _skybox = link_builtin(_gpu, sconce_embedded_builtins, "Skybox");
    }

    const sconce_draw draw{.blend = SCONCE_BLEND_NONE, .program = _skybox, .vertex_count = 3};
    check(_gpu.draw(_gpu.self, &draw));
    ++stats.draw_calls;
}

} // namespace sconce::render3d
