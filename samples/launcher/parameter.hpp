/// From a command's JSON Schema to flags, and from their words to values.
#pragma once

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::launcher {

/// One property of a command's schema.
struct Parameter {
    enum class Type : uint8_t { string, integer, number, boolean };

    std::string key;  ///< "toneMap"
    std::string flag; ///< "tone-map"
    std::string short_flag;
    std::string description;
    Type type = Type::string; ///< Of each item, in an array.
    bool array = false;
    bool positional = false;
    bool required = false;
    std::vector<Json> choices;
    std::optional<Json> fallback;
    std::optional<double> minimum;
    std::optional<double> maximum;
    size_t min_items = 0;
    size_t max_items = SIZE_MAX;

    /// As the user knows it: "--tone-map", or "INPUT".
    [[nodiscard]] std::string label() const;
    /// The description, with the choices, the range and the default.
    [[nodiscard]] std::string help() const;
    /// Fails as wrong usage for words that do not fit.
    [[nodiscard]] Json value_of(const std::vector<std::string>& words) const;
};

/// Fails for a schema that cannot be turned into flags.
std::vector<Parameter> read_schema(std::string_view schema);

} // namespace sconce::launcher
