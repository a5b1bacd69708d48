/// The component `FogBank`, the system that gathers it, and the view input that hands it to
/// `sconce/fog.glsl`.
#pragma once

#include "palette.hpp"

#include <sconce/components.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/draw_queue.h>

namespace fog {

/// A `FogBank` of the shader's block, in std140 layout.
struct BankRecord {
    std::array<float, 4> to_bank{}; ///< From a world offset to the unit disc, column by column.
    std::array<float, 2> center{};
    float density = 0;
    float distance = 0;
    float wind = 0;
    float frequency = 0;
    float wispiness = 0;
    uint32_t layers = 0;
    Ramp colors{};
};

class Banks : public sconce::Provider {
public:
    explicit Banks(sconce::Context context);

private:
    void extract(const sconce_extraction* extraction);
    void prepare(const sconce_open_view* view, sconce_stats* stats);
    void finish(sconce_view view);
    void forget(sconce_view view);

    [[nodiscard]] Ramp ramp_of(sconce_asset palette) const;

    const sconce_assets& _assets;
    const sconce_gpu& _gpu;
    uint32_t _slot;
    sconce::SideTable<sconce_view, std::vector<BankRecord>> _records;
    sconce::LastingProblem _too_many;
    sconce_system _system;
    sconce_view_input _input;
};

} // namespace fog
