// Reading and building values. Text comes and goes in json_text.cpp.
#include "decimal.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <optional>

namespace sconce {
namespace {

std::optional<std::array<float, 4>> parse_hex_color(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) {
        return std::nullopt;
    }

    std::array<float, 4> color{0, 0, 0, 1};
    for (size_t lane = 0; 1 + 2 * lane < text.size(); ++lane) {
        const char* digits = text.data() + 1 + 2 * lane;
        uint8_t byte = 0;
        if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
            return std::nullopt;
        }
        const float value = static_cast<float>(byte) / 255;
        color[lane] = lane < 3 ? srgb_to_linear(value) : value;
    }
    return color;
}

} // namespace

Json::Json(float value)
    : _type(Type::number), _number(read_decimal(fmt::format("{}", value)).value_or(0)) {}

Json Json::array(std::vector<Json> items) {
    Json value;
    value._type = Type::array;
    value._children = std::move(items);
    return value;
}

Json Json::array_of(std::span<const float> numbers) {
    return array(std::vector<Json>(numbers.begin(), numbers.end()));
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json value;
    value._type = Type::object;
    for (const auto& [key, member] : members) {
        value.set(key, member);
    }
    return value;
}

Origin Json::origin() const {
    Origin origin = _source ? _source->start : Origin{};
    origin.line = _line;
    origin.column = _column;
    return origin;
}

void Json::refuse(std::string message, std::string fix) const {
    fail({.code = _source ? _source->code : "PLG010",
          .message = std::move(message),
          .fix = std::move(fix),
          .origin = origin()});
}

void Json::refuse_as_not(std::string_view what) const {
    constexpr size_t longest_quote = 60;
    std::string found = dump();
    if (found.size() > longest_quote) {
        found = is(Type::string) ? "a long string" : is(Type::array) ? "this array" : "an object";
    }

    const std::string subject = _key.empty() ? "the value" : fmt::format("'{}'", _key);
    refuse(fmt::format("{} must be {}, not {}", subject, what, found),
           fmt::format("Write {}.", what));
}

void Json::expect(Type type, std::string_view what) const {
    if (_type != type) {
        refuse_as_not(what);
    }
}

bool Json::boolean() const {
    expect(Type::boolean, "true or false");
    return _number != 0;
}

double Json::number() const {
    expect(Type::number, "a number");
    return _number;
}

float Json::real() const {
    if (!(std::abs(number()) <= FLT_MAX)) {
        refuse_as_not("a number between -3.4e38 and 3.4e38");
    }
    return static_cast<float>(_number);
}

int64_t Json::integer(int64_t min, int64_t max) const {
    const bool whole = is(Type::number) && _number == std::floor(_number) && _number >= -0x1p63 &&
                       _number < 0x1p63;
    if (!whole || static_cast<int64_t>(_number) < min || static_cast<int64_t>(_number) > max) {
        refuse_as_not(fmt::format("a whole number from {} to {}", min, max));
    }
    return static_cast<int64_t>(_number);
}

const std::string& Json::string() const {
    expect(Type::string, "a string in double quotes");
    return _text;
}

void Json::reals(std::span<float> out) const {
    const auto is_number = [](const Json& item) { return item.is(Type::number); };
    if (!is(Type::array) || _children.size() != out.size() ||
        !std::all_of(_children.begin(), _children.end(), is_number)) {
        refuse_as_not(fmt::format("an array of {} numbers", out.size()));
    }
    std::transform(_children.begin(), _children.end(), out.begin(),
                   [](const Json& item) { return item.real(); });
}

std::array<float, 4> Json::color() const {
    if (is(Type::array) && (_children.size() == 3 || _children.size() == 4)) {
        std::array<float, 4> color{0, 0, 0, 1};
        reals({color.data(), _children.size()});
        return color;
    }

    const auto color = parse_hex_color(_text);
    if (!color) {
        refuse_as_not(R"(a colour: "#rrggbb", "#rrggbbaa", or 3 or 4 linear numbers)");
    }
    return *color;
}

size_t Json::choice(std::span<const std::string_view> names) const {
    const auto found = std::find(names.begin(), names.end(), string());
    if (found == names.end()) {
        refuse(fmt::format("\"{}\" is not a known value{}", _text,
                           _key.empty() ? "" : fmt::format(" of '{}'", _key)),
               suggest_name(_text, names));
    }
    return static_cast<size_t>(found - names.begin());
}

std::string Json::reference() const {
    if (is(Type::string) && !_text.empty()) {
        return _text;
    }
    if (const Json* id = is(Type::object) ? find("id") : nullptr) {
        Reference reference = Reference::parse(std::string(id_prefix) + id->string());
        if (const Json* path = find("path"); path != nullptr && path->is(Type::string)) {
            const Reference written = Reference::parse(path->string());
            reference.path = written.path;
            reference.part = reference.has_part ? reference.part : written.part;
            reference.has_part = reference.has_part || written.has_part;
        }
        return reference.text();
    }
    if (const Json* path = is(Type::object) ? find("path") : nullptr) {
        return path->string();
    }
    refuse_as_not(R"(a reference: a path, "builtin:<Name>" or "id:<uuid>")");
}

const std::vector<Json>& Json::items() const {
    expect(Type::array, "an array in [ ]");
    return _children;
}

std::vector<Json>& Json::items() {
    expect(Type::array, "an array in [ ]");
    return _children;
}

const std::vector<Json>& Json::members() const {
    expect(Type::object, "an object in { }");
    return _children;
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::find_if(members().begin(), members().end(),
                                    [key](const Json& member) { return member._key == key; });
    return found != _children.end() ? &*found : nullptr;
}

Json* Json::find(std::string_view key) {
    return const_cast<Json*>(static_cast<const Json&>(*this).find(key));
}

const Json* Json::find(std::string_view key, Type type) const {
    const Json* member = is(Type::object) ? find(key) : nullptr;
    return member != nullptr && member->is(type) ? member : nullptr;
}

const Json& Json::at(std::string_view key) const {
    const Json* member = find(key);
    if (member == nullptr) {
        refuse(fmt::format("'{}' is missing", key), fmt::format("Add \"{}\" here.", key));
    }
    return *member;
}

Json& Json::set(std::string_view key, Json value) {
    value._key = key;
    if (Json* member = find(key)) {
        return *member = std::move(value);
    }
    return _children.emplace_back(std::move(value));
}

void Json::erase(std::string_view key) {
    if (const Json* member = find(key)) {
        _children.erase(_children.begin() + (member - _children.data()));
    }
}

void Json::check_format(int newest) const {
    const Json* format = find("format");
    if (format != nullptr && format->integer(1, INT32_MAX) > newest) {
        format->refuse(
            fmt::format("the file is in format {}, and this Sconce reads up to format {}",
                        format->dump(), newest),
            "Open it with a newer Sconce.");
    }
}

void Json::warn_of_unknown(Context context, std::span<const std::string_view> known,
                           const char* code, std::string_view node) const {
    for (const Json& member : members()) {
        if (std::find(known.begin(), known.end(), member._key) != known.end()) {
            continue;
        }

        const std::string_view nearest = nearest_name(member._key, known);
        Problem problem{.code = code,
                        .message = fmt::format("the field '{}' is unknown", member._key),
                        .fix = suggest_name(member._key, known),
                        .origin = member.origin()};
        if (!nearest.empty()) {
            problem.message += fmt::format("; the nearest is '{}'", nearest);
        }
        if (!node.empty()) {
            problem.origin.node = node;
        }
        context.warn(std::move(problem));
    }
}

std::string pointer_step(std::string_view name) {
    std::string step = "/";
    for (const char letter : name) {
        step += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    }
    return step;
}

} // namespace sconce
