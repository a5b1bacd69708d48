#include "overrides.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cstring>

namespace sconce::render2d {
namespace {

/// Copies a column of values that have `Lanes` words each. Returns whether all are valid.
template <uint32_t Lanes>
bool gather(const sconce_override& given, size_t first, std::span<const uint32_t> indices,
            uint32_t* out, size_t out_stride) {
    // Invalid is a float with every bit of its exponent set, or a bool above 1.
    const uint32_t tested = given.type == SCONCE_VALUE_INT    ? 0
                            : given.type == SCONCE_VALUE_BOOL ? ~0U
                                                              : 0x7F800000;
    const uint32_t least_invalid = given.type == SCONCE_VALUE_BOOL ? 2 : 0x7F800000;
    const size_t stride = given.stride;
    const std::byte* values = static_cast<const std::byte*>(given.values) + first * stride;

    uint32_t greatest = 0;
    for (const uint32_t index : indices) {
        std::memcpy(out, values + index * stride, Lanes * sizeof *out);
        for (uint32_t lane = 0; lane < Lanes; ++lane) {
            greatest = std::max(greatest, out[lane] & tested);
        }
        out += out_stride;
    }
    return greatest < least_invalid;
}

constexpr std::array gather_by_lanes = {gather<1>, gather<2>, gather<3>, gather<4>};

float as_float(uint32_t word) {
    float value = 0;
    std::memcpy(&value, &word, sizeof value);
    return value;
}

} // namespace

uint32_t instance_of(const sconce_override& given, const InstanceLayout& layout) {
    const std::string_view name = required_text(given.name, "name");
    const uint32_t instance = layout.find(name);
    if (instance == SCONCE_NOT_INSTANCE) {
        std::vector<std::string_view> names;
        names.reserve(layout.parameters.size());
        for (const InstanceLayout::Parameter& parameter : layout.parameters) {
            names.emplace_back(parameter.name);
        }
        fail({.code = "SCN021",
              .message = fmt::format("the material has no @instance parameter '{}'", name),
              .fix = suggest_name(name, names),
              .status = SCONCE_NOT_FOUND});
    }

    if (const std::string fault =
            value_fault({.type = given.type}, layout.parameters[instance].type);
        !fault.empty()) {
        fail({.code = "SCN021", .message = fmt::format("the override of '{}' {}", name, fault)});
    }
    return instance;
}

bool copy_value(const sconce_override& given, size_t sprite, uint32_t* out) {
    return gather_by_lanes[value_lanes(given.type) - 1](given, sprite, std::array{0U}, out, 0);
}

void refuse_value(const sconce_override& given) {
    fail({.code = "SCN021",
          .message =
              fmt::format("an override of '{}' is {}", given.name,
                          given.type == SCONCE_VALUE_BOOL ? "neither 0 nor 1" : "not finite")});
}

void refuse_too_many_overrides() {
    fail({.code = "SCN021",
          .message = fmt::format("a sprite overrides at most {} parameters", SCONCE_MAX_OVERRIDES),
          .fix = "Set what the sprites share on their material.",
          .status = SCONCE_TOO_LARGE});
}

Overrides::Overrides(std::span<const sconce_override> columns, const InstanceLayout& layout)
    : _layout(&layout) {
    if (columns.size() > _columns.size()) {
        refuse_too_many_overrides();
    }

    for (const sconce_override& given : columns) {
        required(static_cast<const std::byte*>(given.values), "values");
        const uint32_t instance = instance_of(given, layout);
        if ((_mask >> instance & 1) != 0) {
            fail(
                {.code = "SCN021", .message = fmt::format("'{}' is overridden twice", given.name)});
        }
        _mask |= 1U << instance;

        size_t place = _column_count++;
        for (; place > 0 && _columns[place - 1].instance > instance; --place) {
            _columns[place] = _columns[place - 1];
        }
        _columns[place] = {instance, given};
    }
    _words_each = _mask != 0 ? 1 + layout.words_of(_mask) : 0;
}

Overrides::Overrides(std::span<const uint32_t* const> packed, const InstanceLayout& layout)
    : _layout(&layout), _packed(packed) {
    uint32_t last_mask = 0;
    for (const uint32_t* words : packed) {
        if (words != nullptr && words[0] != last_mask) {
            last_mask = words[0];
            _mask |= last_mask;
            _words_each = std::max(_words_each, 1 + layout.words_of(last_mask));
        }
    }
}

void Overrides::write(size_t first, std::span<const uint32_t> indices, uint32_t* out) const {
    if (_words_each == 0) {
        return;
    }
    if (!_packed.empty()) {
        for (const uint32_t index : indices) {
            const uint32_t* words = _packed[first + index];
            out[0] = 0;
            std::copy_n(words, words != nullptr ? 1 + _layout->words_of(words[0]) : 0, out);
            out += _words_each;
        }
        return;
    }

    const size_t stride = _words_each;
    const uint32_t mask = _mask;
    for (size_t sprite = 0; sprite < indices.size(); ++sprite) {
        out[sprite * stride] = mask;
    }
    ++out;
    for (const Column& column : std::span(_columns).first(_column_count)) {
        const uint32_t lanes = value_lanes(column.given.type);
        if (!gather_by_lanes[lanes - 1](column.given, first, indices, out, stride)) {
            refuse_value(column.given);
        }
        out += lanes;
    }
}

float Overrides::greatest_expansion(const Look& look, size_t count) const {
    float greatest = look.expand;
    if (look.expand_instance == SCONCE_NOT_INSTANCE || (_mask >> look.expand_instance & 1) == 0) {
        return greatest;
    }

    std::array<uint32_t, 1 + 4 * SCONCE_MAX_INSTANCE_PARAMETERS> words{};
    for (size_t sprite = 0; sprite < count; ++sprite) {
        write(sprite, std::array{0U}, words.data());
        greatest = std::max(greatest, expansion_of(words.data(), look, *_layout));
    }
    return greatest;
}

float expansion_of(const uint32_t* packed, const Look& look, const InstanceLayout& layout) {
    const uint32_t instance = look.expand_instance;
    if (packed == nullptr || instance == SCONCE_NOT_INSTANCE || (packed[0] >> instance & 1) == 0) {
        return look.expand;
    }
    return as_float(packed[1 + layout.words_of(packed[0] & ((1U << instance) - 1))]);
}

} // namespace sconce::render2d
