#include "mutator.hpp"

#include <algorithm>
#include <cstring>

namespace sconce::fuzz {
namespace {

/// Sizes that are legal and slow, such as 4096, are left out.
constexpr std::string_view odd_numbers[] = {
    "0",          "1",           "2",          "3",          "4",     "7",     "16",   "-1",
    "-0.0",       "0.5",         "255",        "65537",      "1e-45", "1e-20", "1e20", "-1e20",
    "2147483647", "-2147483648", "2147483648", "4294967295", "3e38",  "-3e38", "1e300"};

constexpr std::string_view odd_values[] = {
    "null",   "true",      "false",      "[]",      "{}",       "[[]]",          "[null]",
    "[0, 0]", "[0, 0, 0]", "[{}]",       R"("")",   R"("#")",   R"("builtin:")", R"("id:")",
    R"(".")", R"("a.b.")", R"("../..")", R"("\n")", R"("{}é")", "[0, 0, 0, 0]"};

/// Edges of integers, and as floats the greatest, the infinities and a NaN.
constexpr uint64_t odd_words[] = {0,          1,          2,          3,          6,
                                  0x7F,       0x80,       0xFF,       0xFFFF,     0x10000,
                                  0x7F7FFFFF, 0x7F800000, 0xFF800000, 0x7FC00000, 0x7FFFFFFF,
                                  0x80000000, 0xFFFFFFF0, 0xFFFFFFFF, INT64_MAX,  UINT64_MAX};

constexpr std::string_view digits = "0123456789";

bool is_binary(std::string_view file) {
    return file.find('\0') != std::string_view::npos;
}

/// Null where the text is not JSON.
Json try_to_parse(std::string_view text) {
    try {
        return Json::parse(text, {}, "TST001");
    } catch (const Error&) {
        return {};
    }
}

std::span<const Json> children_of(const Json& value) {
    if (value.is(Json::Type::object)) {
        return value.members();
    }
    return value.is(Json::Type::array) ? value.items() : std::span<const Json>();
}

/// From the root down.
std::vector<const Json*> all_values(const Json& root) {
    std::vector<const Json*> values{&root};
    for (size_t next = 0; next < values.size(); ++next) {
        for (const Json& child : children_of(*values[next])) {
            values.push_back(&child);
        }
    }
    return values;
}

std::string written(const Json& child) {
    return (child.key().empty() ? "" : Json(child.key()).dump() + ": ") + child.dump();
}

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

/// The start and the size of the word that holds `at`.
std::pair<size_t, size_t> word_around(std::string_view text, size_t at) {
    size_t end = at;
    while (end < text.size() && is_word_letter(text[end])) {
        ++end;
    }
    while (at > 0 && is_word_letter(text[at - 1])) {
        --at;
    }
    return {at, end - at};
}

} // namespace

void Mutator::add_donor(std::string_view file) {
    if (is_binary(file)) {
        return;
    }

    const Json root = try_to_parse(file);
    for (const Json* value : all_values(root)) {
        _values[value->key()].push_back(value->dump());
        const std::span<const Json> children = children_of(*value);
        for (size_t index = 0; value->is(Json::Type::object) && index < children.size(); ++index) {
            _members[children.front().key()].push_back(written(children[index]));
        }
    }

    for (size_t at = 0; root.is(Json::Type::null) && at < file.size(); ++at) {
        if (at == 0 || file[at - 1] == '\n') {
            _lines.emplace_back(file.substr(at, file.find('\n', at) - at)) += '\n';
        }
        if (const auto [start, size] = word_around(file, at); start == at && size > 0) {
            _words.emplace_back(file.substr(start, size));
        }
    }
}

std::string Mutator::change(std::string_view file) {
    if (is_binary(file)) {
        return change_binary(std::string(file));
    }
    const Json root = try_to_parse(file);
    return root.is(Json::Type::null) ? change_text(std::string(file))
                                     : change_json(std::string(file), root);
}

std::string Mutator::other_value(const Json& value) {
    const size_t choice = below(8);
    if (value.is(Json::Type::number) && choice < 6) {
        return std::string(pick(odd_numbers));
    }
    const auto kin = _values.find(value.key());
    return kin != _values.end() && choice < 7 ? pick(kin->second) : std::string(pick(odd_values));
}

std::string Mutator::change_json(std::string text, const Json& root) {
    const std::vector<const Json*> values = all_values(root);
    const Json& value = *pick(values);
    const auto [begin, end] = value.extent();
    const std::span<const Json> children = children_of(value);
    if (children.empty() || below(4) == 0) {
        return text.replace(begin, end - begin, other_value(value));
    }

    const Json& child = pick(children);
    if (below(2) == 0) {
        std::string rest;
        for (const Json& other : children) {
            rest += &other != &child ? written(other) + ',' : "";
        }
        return text.replace(begin + 1, end - begin - 2, rest);
    }
    if (value.is(Json::Type::array)) {
        return text.insert(begin + 1, child.dump() + ',');
    }

    const auto kin = _members.find(child.key());
    const std::string added = kin != _members.end() ? pick(kin->second) : R"("unknown": 0)";
    const bool taken = value.find(added.substr(1, added.find('"', 1) - 1)) != nullptr;
    return taken ? text.replace(begin, end - begin, other_value(value))
                 : text.insert(child.extent().second, ',' + added);
}

std::string Mutator::change_text(std::string text) {
    const size_t at = below(text.size() + 1);
    const size_t line = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    const size_t line_size = std::min(text.find('\n', line), text.size()) - line + 1;

    switch (below(6)) {
    case 0:
        return text.erase(line, line_size);
    case 1:
        return text.insert(line, pick(_lines));
    case 2:
        return text.insert(at, pick(_words));
    case 3: {
        const auto [start, size] = word_around(text, at);
        return text.replace(start, size, pick(_words));
    }
    default:
        const size_t digit = std::min(text.find_first_of(digits, at), text.size());
        const auto [start, size] = word_around(text, digit);
        return text.replace(start, size, pick(odd_numbers));
    }
}

std::string Mutator::change_binary(std::string bytes) {
    // Headers are at the start, and decide the most.
    const size_t reach = std::min(bytes.size(), below(2) == 0 ? size_t{256} : SIZE_MAX);
    const size_t width = size_t{1} << below(4);
    const size_t at = below(reach) / width * width;
    const size_t size = std::min(width, bytes.size() - at);

    uint64_t word = 0;
    std::memcpy(&word, &bytes[at], size);
    const uint64_t choices[] = {pick(odd_words), pick(odd_words),         word + 1,
                                word - 1,        word ^ (1U << below(8)), below(256)};
    std::memcpy(&bytes[at], &pick(choices), size);
    return bytes;
}

} // namespace sconce::fuzz
