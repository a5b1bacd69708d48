/// Typed values in C++.
#pragma once

#include <sconce/values.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <span>
#include <string>
#include <string_view>

namespace sconce {

class Json;

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

/// Linear, with straight alpha.
struct Color {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 1;

    bool operator==(const Color&) const = default;
};

/// A `sconce_value` whose type follows from the C++ type that it is made of.
struct Value : sconce_value {
    Value(const sconce_value& value) : sconce_value(value) {}
    Value(float x) : sconce_value(sconce_float(x)) {}
    Value(double x) : Value(static_cast<float>(x)) {}
    Value(int32_t whole) : sconce_value(sconce_int(whole)) {}
    Value(int64_t whole) : sconce_value(sconce_int(whole)) {}
    template <std::same_as<bool> Bool>
    Value(Bool truth) : sconce_value(sconce_bool(truth ? 1 : 0)) {}
    Value(const Vec2& v) : sconce_value(sconce_vec2(v[0], v[1])) {}
    Value(const Vec3& v) : sconce_value(sconce_vec3(v[0], v[1], v[2])) {}
    Value(const Vec4& v) : sconce_value(sconce_vec4(v[0], v[1], v[2], v[3])) {}
    Value(const Color& c) : sconce_value(sconce_color(c.red, c.green, c.blue, c.alpha)) {}

    /// `T` is the type that the value has.
    template <class T>
    [[nodiscard]] T as() const {
        if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(integer);
        } else if constexpr (std::is_same_v<T, float>) {
            return lanes[0];
        } else if constexpr (std::is_same_v<T, Vec2>) {
            return {lanes[0], lanes[1]};
        } else if constexpr (std::is_same_v<T, Vec3>) {
            return {lanes[0], lanes[1], lanes[2]};
        } else {
            return {lanes[0], lanes[1], lanes[2], lanes[3]};
        }
    }
};

/// By `SCONCE_VALUE_`, as files spell them.
inline constexpr std::array<std::string_view, 8> value_type_names = {
    "float", "int", "bool", "vec2", "vec3", "vec4", "color", "texture"};

/// 0 for a texture or an unknown type.
constexpr uint32_t value_lanes(uint32_t type) {
    constexpr std::array<uint32_t, 7> lanes = {1, 1, 1, 2, 3, 4, 4};
    return type < lanes.size() ? lanes[type] : 0;
}

/// Why a value cannot be given to a parameter of `type`, as the end of a sentence: "is an int".
/// Empty where it can.
std::string value_fault(const sconce_value& value, uint32_t type);

/// Writes a valid value as a shader reads it: `value_lanes` words.
void write_words(const sconce_value& value, std::span<uint32_t> out);

/// The type that `{"float": 0.5}` names, or `SCONCE_VALUE_TEXTURE` for any other JSON.
uint32_t written_type(const Json& json);
/// A value written plainly, or with its type. Fails at the JSON unless it is one of `type`.
sconce_value read_value(const Json& json, uint32_t type);
/// With its type.
Json write_value(const sconce_value& value);

/// Whether a value of this type is kept in `integer`, and not in `lanes`.
constexpr bool is_whole(uint32_t type) {
    return type == SCONCE_VALUE_INT || type == SCONCE_VALUE_BOOL;
}

inline bool all_finite(std::span<const float> lanes) {
    return std::all_of(lanes.begin(), lanes.end(), [](float lane) { return std::isfinite(lane); });
}

} // namespace sconce
