/// The pass behind `sconce/bloom.glsl`. It halves the bright part of the picture again and again,
/// and mixes the levels back up, so the glow has a tight core and a wide skirt, and the same energy
/// at any radius.
#include "builtins.h"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/effect_passes.h>

#include <cmath>

namespace sconce::bloom {
namespace {

constexpr uint32_t most_levels = 12;
/// At a `Radius` of 1, a texel of the coarsest level is this share of the picture's height.
constexpr float coarsest_share = 1.0F / 24;

struct Level {
    sconce_image image{};
    sconce_rect area{};
};

float parameter_of(const sconce_effect_use& use, const char* name) {
    sconce_value value = sconce_float(1);
    use.value(use.self, name, &value);
    return std::max(value.lanes[0], 0.0F);
}

Level half_of(const sconce_effect_use& use, const Level& level) {
    Level half{.area = {0, 0, (level.area.width + 1) / 2, (level.area.height + 1) / 2}};
    check(use.canvas(use.self, half.area.width, half.area.height, &half.image));
    return half;
}

class Plugin : public Provider {
public:
    explicit Plugin(Context context)
        : Provider(context), _gpu(context.require<sconce_gpu>()),
          _picture_slot(slot_of(_gpu, "sconce_picture")),
          _glow_slot(slot_of(_gpu, "sconce_glow_picture")),
          _block_slot(slot_of(_gpu, "SconceBloom")),
          _pass{.self = this, .name = "bloom", .run = method<&Plugin::run>} {
        context.contribute(sconce_embedded_builtins);
        context.contribute(_pass);
    }

private:
    void run(const sconce_effect_use* use) {
        if (!_spread) {
            _gather = link_builtin(_gpu, sconce_embedded_builtins, "BloomGather");
            _spread = link_builtin(_gpu, sconce_embedded_builtins, "BloomSpread");
        }

        // The last level counts for a fraction, so that the radius can change smoothly.
        const float coarsest =
            parameter_of(*use, "Radius") * coarsest_share * static_cast<float>(use->height);
        const float depth = std::min<float>(std::log2(2 + coarsest), most_levels);
        const auto count = static_cast<uint32_t>(std::ceil(depth));

        const Level picture{
            use->picture,
            {0, 0, static_cast<int32_t>(use->width), static_cast<int32_t>(use->height)}};
        std::array<Level, most_levels> levels{half_of(*use, picture)};
        draw(_gather, picture, levels[0], {parameter_of(*use, "Threshold")}, SCONCE_BLEND_NONE);
        for (uint32_t level = 1; level < count; ++level) {
            levels[level] = half_of(*use, levels[level - 1]);
            draw(_spread, levels[level - 1], levels[level], {2, 0.75F, 1}, SCONCE_BLEND_NONE);
        }

        for (uint32_t level = count - 1; level > 0; --level) {
            const float coarser = depth - static_cast<float>(level);
            draw(_spread, levels[level], levels[level - 1], {0.5F, 0.5F, coarser / (coarser + 1)},
                 SCONCE_BLEND_ALPHA);
        }
        check(_gpu.bind_image(_gpu.self, _glow_slot, levels[0].image, 0));
    }

    void draw(sconce_program program, const Level& from, const Level& to,
              const std::array<float, 3>& block, uint32_t blend) const {
        const ScopedPass pass(_gpu, {.target = to.image, .viewport = to.area});
        check(_gpu.bind_block(_gpu.self, _block_slot, block.data(), sizeof block));
        check(_gpu.bind_image(_gpu.self, _picture_slot, from.image, 0));

        const sconce_draw triangle{.blend = blend, .program = program, .vertex_count = 3};
        check(_gpu.draw(_gpu.self, &triangle));
    }

    const sconce_gpu& _gpu;
    uint32_t _picture_slot;
    uint32_t _glow_slot;
    uint32_t _block_slot;
    Owned<sconce_program> _gather;
    Owned<sconce_program> _spread;
    sconce_effect_pass _pass;
};

} // namespace
} // namespace sconce::bloom

SCONCE_PLUGIN(sconce::bloom::Plugin)
