#include "banks.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/instances.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace fog {
namespace {

using sconce::method;

struct FogBank {
    sconce_asset palette{};
    std::array<float, 4> color{1, 1, 1, 1};
    std::array<float, 2> size{8, 2};
    float density = 1;
    float distance = 0;
    float wind = 0.3F;
    float grain = 2;
    float wispiness = 0.8F;
};

constexpr FogBank defaults;
constexpr sconce_field fields[] = {
    {.name = "palette",
     .summary = "A .gpl file: its colours from the top down",
     .type = SCONCE_FIELD_ASSET,
     .offset = offsetof(FogBank, palette),
     .kind = ramp_kind},
    {"color", "Multiplies the palette", SCONCE_FIELD_COLOR, offsetof(FogBank, color)},
    {"size", "Of its ellipse, in world units", SCONCE_FIELD_VEC2, offsetof(FogBank, size)},
    {"density", "At its centre it hides 1 - exp(-density)", SCONCE_FIELD_FLOAT,
     offsetof(FogBank, density)},
    {"distance", "How far from the viewer it hangs", SCONCE_FIELD_FLOAT,
     offsetof(FogBank, distance)},
    {"wind", "World units that it drifts to the right in a second", SCONCE_FIELD_FLOAT,
     offsetof(FogBank, wind)},
    {"grain", "The size of its wisps", SCONCE_FIELD_FLOAT, offsetof(FogBank, grain)},
    {"wispiness", "From 0, which is even, to 1", SCONCE_FIELD_FLOAT, offsetof(FogBank, wispiness)},
};

const char* check_bank(const void* data, const char** field) {
    const auto& bank = *static_cast<const FogBank*>(data);
    if (bank.size[0] <= 0 || bank.size[1] <= 0 || bank.grain <= 0) {
        *field = bank.grain <= 0 ? "grain" : "size";
        return "must be above 0";
    }
    if (bank.density < 0 || bank.distance < 0) {
        *field = bank.density < 0 ? "density" : "distance";
        return "must be 0 or more";
    }
    *field = "wispiness";
    return bank.wispiness < 0 || bank.wispiness > 1 ? "must be from 0 to 1" : nullptr;
}

constexpr sconce_component component{.data_size = sizeof(FogBank),
                                     .name = "FogBank",
                                     .summary = "An ellipse of drifting fog",
                                     .defaults = &defaults,
                                     .fields = fields,
                                     .field_count = std::size(fields),
                                     .code = "FOG001",
                                     .check = check_bank};

/// The block `FogBanks`.
struct Block {
    alignas(16) uint32_t count = 0;
    alignas(16) std::array<BankRecord, 16> banks;
};

BankRecord record_of(const sconce_instance& instance, const FogBank& bank, Ramp colors) {
    for (std::array<float, 4>& color : colors) {
        for (size_t lane = 0; lane < 3; ++lane) {
            color[lane] *= bank.color[lane];
        }
    }

    const auto [xx, xy, yx, yy, x, y] = instance.world;
    const float across = 2 / (bank.size[0] * (xx * yy - xy * yx));
    const float up = 2 / (bank.size[1] * (xx * yy - xy * yx));
    return {.to_bank = {yy * across, -xy * up, -yx * across, xx * up},
            .center = {x, y},
            .density = bank.density * bank.color[3],
            .distance = bank.distance,
            .wind = bank.wind,
            .frequency = 1 / bank.grain,
            .wispiness = bank.wispiness,
            .layers = instance.layers,
            .colors = colors};
}

} // namespace

Banks::Banks(sconce::Context context)
    : Provider(context), _assets(context.require<sconce_assets>()),
      _gpu(context.require<sconce_gpu>()), _slot(sconce::slot_of(_gpu, "FogBanks")),
      _system{.self = this, .component = component.name, .extract = method<&Banks::extract>},
      _input{.self = this,
             .prepare = method<&Banks::prepare>,
             .finish = method<&Banks::finish>,
             .forget = method<&Banks::forget>} {
    context.contribute(component);
    context.contribute(_system);
    context.contribute(_input);
}

/// Read in each frame, so a palette that is saved shows at once.
Ramp Banks::ramp_of(sconce_asset palette) const {
    Ramp ramp;
    ramp.fill({1, 1, 1, 1});
    if (palette.id != 0) {
        sconce_asset_info info;
        sconce::check(_assets.describe(_assets.self, palette, &info));
        std::memcpy(&ramp, info.bytes, std::min(info.byte_count, sizeof ramp));
    }
    return ramp;
}

void Banks::extract(const sconce_extraction* extraction) {
    std::vector<BankRecord>& records = _records.obtain(extraction->view);
    sconce::each_instance<FogBank>(*extraction, [&](const auto& instance, const FogBank& bank) {
        const BankRecord record = record_of(instance, bank, ramp_of(bank.palette));

        // A node that is scaled to nothing has no inside.
        if (std::ranges::all_of(record.to_bank, [](float each) { return std::isfinite(each); })) {
            const auto place =
                std::ranges::upper_bound(records, record.distance, {}, &BankRecord::distance);
            records.insert(place, record);
        }
    });
}

void Banks::prepare(const sconce_open_view* view, sconce_stats* /*stats*/) {
    std::vector<BankRecord>& records = _records.obtain(view->view);
    std::erase_if(records, [&](const auto& record) { return (record.layers & view->layers) == 0; });

    Block block;
    if (records.size() > block.banks.size()) {
        _too_many.raise(context(), {.code = "FOG002",
                                    .message = "a camera sees more than 16 fog banks",
                                    .severity = SCONCE_WARNING});
    } else if (!records.empty()) {
        _too_many.clear(context());
    }

    // A camera with no fog binds the block too, or it would get the last camera's.
    block.count = static_cast<uint32_t>(std::min(records.size(), block.banks.size()));
    std::copy_n(records.begin(), block.count, block.banks.begin());
    sconce::check(_gpu.bind_block(_gpu.self, _slot, &block, sizeof block));
}

void Banks::finish(sconce_view view) {
    _records.obtain(view).clear();
}

void Banks::forget(sconce_view view) {
    _records.erase(view);
}

} // namespace fog
