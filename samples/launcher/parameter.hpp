/// From a command's JSON Schema to flags, and from their words to values.
#pragma once

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::launcher {

/// One property of a command's schema.
struct Parameter {
    /// `any` is a list of types, which the command checks. On the command line it is a string.
    enum class Type : uint8_t { string, integer, number, boolean, any };
    /// What a string has to do with files.
    enum class Path : uint8_t { write, read, none, picture };

    std::string key;  ///< "toneMap"
    std::string flag; ///< "tone-map"
    std::string short_flag;
    std::string description;
    Type type = Type::string; ///< Of each item, in an array.
    Path path = Path::write;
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
    /// Fails as wrong usage for a tool's argument that does not fit.
    void check_argument(const Json& value) const;
};

/// Fails for a schema that cannot be turned into flags.
std::vector<Parameter> read_schema(std::string_view schema);

} // namespace sconce::launcher
