#include "parameter.hpp"

#include "codes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <functional>

namespace sconce::launcher {
namespace {

using Type = Parameter::Type;

constexpr std::string_view type_names[] = {"string", "integer", "number", "boolean"};
constexpr std::string_view path_names[] = {"write", "read", "none", "picture"};

/// Beyond this, a double no longer holds every integer.
constexpr int64_t largest_integer = (int64_t{1} << 53) - 1;

std::string flag_of(std::string_view key) {
    std::string flag;
    for (const unsigned char letter : key) {
        if (std::isupper(letter) != 0 && !flag.empty()) {
            flag += '-';
        }
        flag += static_cast<char>(std::tolower(letter));
    }
    return flag;
}

std::string choices_of(const Parameter& parameter) {
    std::vector<std::string> words(parameter.choices.size());
    std::transform(parameter.choices.begin(), parameter.choices.end(), words.begin(),
                   std::mem_fn(&Json::plain));
    return fmt::format("{}", fmt::join(words, ", "));
}

/// Empty where there are no bounds.
std::string range_of(const Parameter& parameter) {
    if (parameter.minimum && parameter.maximum) {
        return fmt::format("from {} to {}", *parameter.minimum, *parameter.maximum);
    }
    if (parameter.minimum) {
        return fmt::format("at least {}", *parameter.minimum);
    }
    return parameter.maximum ? fmt::format("at most {}", *parameter.maximum) : "";
}

/// Reads what a schema says of one value: a property's, or that of an array's item.
void read_value_rules(const Json& rules, Parameter& parameter) {
    if (const Json* choices = rules.find("enum")) {
        parameter.choices = choices->items();
    }
    const Json* type = rules.find("type");
    if (type != nullptr && type->is(Json::Type::array)) {
        parameter.type = Type::any;
    } else if (parameter.choices.empty() || type != nullptr) {
        parameter.type = static_cast<Type>(rules.at("type").choice(type_names));
    } else if (parameter.choices.front().is(Json::Type::number)) {
        parameter.type = Type::number;
    }

    if (const Json* minimum = rules.find("minimum")) {
        parameter.minimum = minimum->number();
    }
    if (const Json* maximum = rules.find("maximum")) {
        parameter.maximum = maximum->number();
    }
}

Parameter read_property(const Json& property) {
    Parameter parameter{.key = property.key(), .flag = flag_of(property.key())};
    const Json* type = property.find("type");
    parameter.array = type != nullptr && type->plain() == "array";
    read_value_rules(parameter.array ? property.at("items") : property, parameter);

    for (const Json& member : property.members()) {
        const std::string& keyword = member.key();
        if (keyword == "description") {
            parameter.description = member.string();
        } else if (keyword == "default") {
            parameter.fallback = member;
        } else if (keyword == "minItems") {
            parameter.min_items = member.integer(0, INT32_MAX);
        } else if (keyword == "maxItems") {
            parameter.max_items = member.integer(0, INT32_MAX);
        } else if (keyword == "x-positional") {
            parameter.positional = member.boolean();
        } else if (keyword == "x-short") {
            parameter.short_flag = member.string();
        } else if (keyword == "x-path") {
            parameter.path = static_cast<Parameter::Path>(member.choice(path_names));
        }
    }
    if (!parameter.choices.empty()) {
        parameter.path = Parameter::Path::none;
    }
    return parameter;
}

[[noreturn]] void refuse(const Parameter& parameter, std::string_view word,
                         std::string_view wanted) {
    wrong_usage(fmt::format("{} must be {}, not '{}'", parameter.label(), wanted, word));
}

template <class Number>
bool read_number(std::string_view word, Number& out) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), out);
    return error == std::errc() && end == word.data() + word.size();
}

Json typed_value(const Parameter& parameter, const std::string& word) {
    switch (parameter.type) {
    case Type::integer: {
        int64_t whole = 0;
        if (!read_number(word, whole) || whole > largest_integer || whole < -largest_integer) {
            refuse(parameter, word, "a whole number of up to 15 digits");
        }
        return whole;
    }
    case Type::number: {
        double number = 0;
        if (!read_number(word, number) || !std::isfinite(number)) {
            refuse(parameter, word, "a number, such as 1.5");
        }
        return number;
    }
    case Type::boolean:
        if (word != "true" && word != "false") {
            refuse(parameter, word, "true or false");
        }
        return word == "true";
    default:
        // JSON would replace such bytes, and the command would get another file's name.
        if (Json::parse(Json(word).dump(), {}, "PLG020").string() != word) {
            refuse(parameter, word, "UTF-8 text");
        }
        return word;
    }
}

/// What the value should have been, or nothing where it fits the choices and the range.
std::string misfit_of(const Parameter& parameter, const Json& value) {
    const auto matches = [&](const Json& choice) { return choice.dump() == value.dump(); };
    if (!parameter.choices.empty() &&
        std::none_of(parameter.choices.begin(), parameter.choices.end(), matches)) {
        return "one of " + choices_of(parameter);
    }
    if (value.is(Json::Type::number) && (value.number() < parameter.minimum.value_or(-INFINITY) ||
                                         value.number() > parameter.maximum.value_or(INFINITY))) {
        return range_of(parameter);
    }
    return {};
}

Json checked_value(const Parameter& parameter, const std::string& word) {
    Json value = typed_value(parameter, word);
    if (const std::string wanted = misfit_of(parameter, value); !wanted.empty()) {
        refuse(parameter, word, wanted);
    }
    return value;
}

/// What type the value should have had, or nothing where it has.
std::string mistype_of(const Parameter& parameter, const Json& value) {
    const bool number = value.is(Json::Type::number);
    switch (parameter.type) {
    case Type::string:
        return value.is(Json::Type::string) ? "" : "a string";
    case Type::integer:
        return number && value.number() == std::floor(value.number()) &&
                       std::abs(value.number()) <= static_cast<double>(largest_integer)
                   ? ""
                   : "a whole number of up to 15 digits";
    case Type::number:
        return number ? "" : "a number";
    case Type::boolean:
        return value.is(Json::Type::boolean) ? "" : "true or false";
    default:
        return {};
    }
}

void check_count(const Parameter& parameter, std::string_view label, size_t count) {
    if (count < parameter.min_items || count > parameter.max_items) {
        const bool few = count < parameter.min_items;
        wrong_usage(fmt::format("{} takes at {} {} values, not {}", label, few ? "least" : "most",
                                few ? parameter.min_items : parameter.max_items, count));
    }
}

} // namespace

std::string Parameter::label() const {
    if (!positional) {
        return "--" + flag;
    }

    std::string capitals = flag;
    for (char& letter : capitals) {
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    }
    return capitals;
}

std::string Parameter::help() const {
    std::vector<std::string> notes;
    if (!choices.empty()) {
        notes.push_back("one of " + choices_of(*this));
    }
    if (minimum || maximum) {
        notes.push_back(range_of(*this));
    }
    if (fallback && !fallback->plain().empty()) {
        notes.push_back("default " + fallback->plain());
    }
    return notes.empty() ? description
                         : fmt::format("{} ({})", description, fmt::join(notes, "; "));
}

Json Parameter::value_of(const std::vector<std::string>& words) const {
    if (!array) {
        return checked_value(*this, words.back());
    }

    check_count(*this, label(), words.size());
    Json items = Json::array();
    for (const std::string& word : words) {
        items.items().push_back(checked_value(*this, word));
    }
    return items;
}

void Parameter::check_argument(const Json& value) const {
    const std::string name = fmt::format("'{}'", key);
    const char* fix = "See the tool's inputSchema.";
    if (array && !value.is(Json::Type::array)) {
        wrong_usage(name + " must be an array", fix);
    }
    if (array) {
        check_count(*this, name, value.items().size());
    }

    for (const Json& item : array ? std::span(value.items()) : std::span(&value, 1)) {
        for (const std::string& wanted : {mistype_of(*this, item), misfit_of(*this, item)}) {
            if (!wanted.empty()) {
                wrong_usage(fmt::format("{} must be {}, not {:.60}", name, wanted, item.dump()),
                            fix);
            }
        }
    }
}

std::vector<Parameter> read_schema(std::string_view schema) {
    const Json document = Json::parse(schema, {}, "PLG021");
    if (document.at("type").string() != "object") {
        document.refuse("the schema's type is not \"object\"");
    }

    std::vector<Parameter> parameters;
    if (const Json* properties = document.find("properties")) {
        for (const Json& property : properties->members()) {
            parameters.push_back(read_property(property));
        }
    }

    const Json* required = document.find("required");
    for (const Json& name : required != nullptr ? required->items() : std::span<const Json>()) {
        const auto found =
            std::find_if(parameters.begin(), parameters.end(),
                         [&](const Parameter& each) { return each.key == name.string(); });
        if (found == parameters.end()) {
            name.refuse(fmt::format("'{}' is required, and is not a property", name.string()));
        }
        found->required = true;
    }
    return parameters;
}

} // namespace sconce::launcher
