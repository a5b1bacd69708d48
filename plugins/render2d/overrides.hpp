/// Sprites' own values, on their way to the words that `sconce/sprite.glsl` reads: for each sprite
/// a mask of parameters, then their lanes.
#pragma once

#include "look.hpp"

namespace sconce::render2d {

/// The number of the parameter that `given` is for. Fails for a wrong name or type.
uint32_t instance_of(const sconce_override& given, const InstanceLayout& layout);

/// Copies the value of one sprite of `given`. Returns whether it is valid.
bool copy_value(const sconce_override& given, size_t sprite, uint32_t* out);

[[noreturn]] void refuse_value(const sconce_override& given);
[[noreturn]] void refuse_too_many_overrides();

/// The overrides of one call.
class Overrides {
public:
    Overrides() = default;
    /// From a host, which gives every sprite the same parameters.
    Overrides(std::span<const sconce_override> columns, const InstanceLayout& layout);
    /// From a scene, where each has its own, packed as in `sconce_instance`, or null.
    Overrides(std::span<const uint32_t* const> packed, const InstanceLayout& layout);

    /// Of every parameter that any sprite overrides.
    [[nodiscard]] uint32_t mask() const { return _mask; }
    /// The room that each sprite takes; 0 where none overrides anything.
    [[nodiscard]] uint32_t words_each() const { return _words_each; }

    /// Fills the room of the sprites at `first` plus each of `indices`. Fails for a value that is
    /// not valid.
    void write(size_t first, std::span<const uint32_t> indices, uint32_t* out) const;

    /// The most that any of `count` sprites grows by.
    [[nodiscard]] float greatest_expansion(const Look& look, size_t count) const;

private:
    struct Column {
        uint32_t instance = 0;
        sconce_override given;
    };

    const InstanceLayout* _layout = nullptr;
    uint32_t _mask = 0;
    uint32_t _words_each = 0;
    std::array<Column, SCONCE_MAX_OVERRIDES> _columns{}; ///< By their parameters' numbers.
    size_t _column_count = 0;
    std::span<const uint32_t* const> _packed;
};

/// The expansion of a sprite whose overrides are `packed`, which may be null.
float expansion_of(const uint32_t* packed, const Look& look, const InstanceLayout& layout);

} // namespace sconce::render2d
