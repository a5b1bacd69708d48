#include "json_edits.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/documents.h>

#include <fmt/core.h>

#include <charconv>
#include <optional>

namespace sconce::documents {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr size_t longest_value_on_a_line = 72;

[[noreturn]] void refuse_pointer(std::string_view text, std::string_view fault) {
    fail({.code = "AST102",
          .message = fmt::format("'{:.200}' is no JSON Pointer: {}", text, fault),
          .fix = R"(Write it as in /nodes/0/name, with ~1 for a name's / and ~0 for its ~. )"
                 R"("" is the whole document.)"});
}

bool is_container(const Json& value) {
    return value.is(Json::Type::array) || value.is(Json::Type::object);
}

const std::vector<Json>& children_of(const Json& value) {
    return value.is(Json::Type::array) ? value.items() : value.members();
}

std::optional<size_t> index_in(std::string_view token) {
    size_t index = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), index);
    const bool plain = error == std::errc() && end == token.data() + token.size() &&
                       (token.size() == 1 || token[0] != '0');
    return plain ? std::optional(index) : std::nullopt;
}

const Json* child_at(const Json& value, const std::string& token) {
    if (!value.is(Json::Type::array)) {
        return value.is(Json::Type::object) ? value.find(token) : nullptr;
    }
    const std::optional<size_t> index = index_in(token);
    return index && *index < value.items().size() ? &value.items()[*index] : nullptr;
}

/// As far as a pointer leads.
struct Reach {
    const Json* value = nullptr;
    const Json* parent = nullptr;
    size_t depth = 0;
};

Reach follow(const Json& root, const Pointer& pointer) {
    Reach reach{.value = &root};
    while (reach.depth < pointer.size()) {
        const Json* child = child_at(*reach.value, pointer[reach.depth]);
        if (child == nullptr) {
            break;
        }
        reach = {child, reach.value, reach.depth + 1};
    }
    return reach;
}

[[noreturn]] void refuse_absent(const Reach& reach, const Pointer& pointer) {
    const std::string place =
        reach.depth == 0 ? "the document" : pointer_text(std::span(pointer).first(reach.depth));
    const std::string& token = pointer[reach.depth];

    Problem problem{.code = "AST102",
                    .message = fmt::format("{} has no '{}'", place, token),
                    .fix = "It is neither an object nor an array, so end the pointer there.",
                    .origin = reach.value->origin(),
                    .status = SCONCE_NOT_FOUND};
    if (reach.value->is(Json::Type::array)) {
        problem.message += fmt::format(": it is an array of {}", reach.value->items().size());
        problem.fix = "Count items from 0. To append one, end the pointer with /-.";
    } else if (reach.value->is(Json::Type::object)) {
        const std::vector<std::string_view> names = keys_of(*reach.value);
        problem.fix = names.empty() ? "It is empty." : suggest_name(token, names);
    }
    fail(std::move(problem));
}

/// The end of the string that starts at `quote`.
size_t string_end(std::string_view text, size_t quote) {
    size_t at = quote + 1;
    while (text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at + 1;
}

/// Passes the comment at `at`. A line that held only that goes with it.
size_t drop_comment(std::string_view text, size_t at, std::string& out) {
    const size_t end = text[at + 1] == '/' ? std::min(text.find_first_of("\r\n", at), text.size())
                                           : text.find("*/", at + 2) + 2;
    const size_t next = std::min(text.find_first_not_of(" \t", end), text.size());
    if (next < text.size() && text[next] != '\r' && text[next] != '\n') {
        return next;
    }

    out.erase(out.find_last_not_of(" \t") + 1);
    if (out.empty() || out.back() == '\n' || out.back() == '\r') {
        return next + (text.substr(next).starts_with("\r\n") ? 2 : 1);
    }
    return next;
}

/// The places of a container's parts in the text.
class Layout {
public:
    Layout(std::string_view text, const Json& container)
        : _text(text), _container(container), _children(children_of(container)) {}

    [[nodiscard]] Splice replace(const Json& child, const Json& value) const {
        const auto [begin, end] = child.extent();
        return cut(begin, end, printed(value, begin));
    }

    [[nodiscard]] Splice remove(const Json& child) const {
        const size_t index = &child - _children.data();
        if (_children.size() == 1) {
            return cut(_container.extent().first + 1, _container.extent().second - 1, {});
        }
        return index > 0 ? cut(end_of(index - 1), end_of(index), {})
                         : cut(start_of(0), start_of(1), {});
    }

    /// `key` counts only in an object.
    [[nodiscard]] Splice insert(size_t index, const std::string& key, const Json& value) const {
        if (_children.empty()) {
            Json whole = _container.is(Json::Type::array) ? Json::array({value})
                                                          : Json::object({{key, value}});
            return replace(_container, whole);
        }

        const size_t neighbour = std::min(index, _children.size() - 1);
        const size_t start = start_of(neighbour);
        std::string entry = printed(value, start);
        if (_container.is(Json::Type::object)) {
            entry.insert(0, Json(key).dump() + ": ");
        }

        const size_t gap_start = _text.find_last_not_of(blanks, start - 1) + 1;
        const std::string_view gap = _text.substr(gap_start, start - gap_start);
        const bool broken = gap.find_first_of("\r\n") != std::string_view::npos;
        const std::string comma = broken ? "," + line_break_at(start) : ", ";
        return index == neighbour ? cut(start, start, entry + comma)
                                  : cut(end_of(neighbour), end_of(neighbour), comma + entry);
    }

private:
    [[nodiscard]] size_t end_of(size_t index) const { return _children[index].extent().second; }

    /// With its key.
    [[nodiscard]] size_t start_of(size_t index) const {
        const size_t after = index > 0 ? end_of(index - 1) : _container.extent().first + 1;
        return _text.find_first_not_of(" \t\r\n,", after);
    }

    [[nodiscard]] Splice cut(size_t begin, size_t end, std::string inserted) const {
        return {begin, std::string(_text.substr(begin, end - begin)), std::move(inserted)};
    }

    /// The file's line ending, and the indentation of the line that holds `offset`.
    [[nodiscard]] std::string line_break_at(size_t offset) const {
        const size_t line = _text.find_last_of("\r\n", offset) + 1;
        const std::string_view indent =
            _text.substr(line, _text.find_first_not_of(" \t", line) - line);
        return (_text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n") + std::string(indent);
    }

    [[nodiscard]] std::string printed(const Json& value, size_t offset) const {
        std::string text = value.dump();
        if (text.size() <= longest_value_on_a_line) {
            return text;
        }

        const std::string line_break = line_break_at(offset);
        std::string lines = value.pretty();
        lines.pop_back();
        text.clear();
        for (const char letter : lines) {
            text += letter == '\n' ? std::string_view(line_break) : std::string_view(&letter, 1);
        }
        return text;
    }

    std::string_view _text;
    const Json& _container;
    const std::vector<Json>& _children;
};

/// `value` inside the containers that the pointer names beyond `depth`.
Json wrapped(Json value, const Reach& reach, const Pointer& pointer) {
    for (size_t depth = pointer.size() - 1; depth > reach.depth; --depth) {
        const std::string& token = pointer[depth];
        const bool first_item = token == "-" || token == "0";
        if (index_in(token) && !first_item) {
            refuse_absent(reach, pointer);
        }

        Json container = first_item ? Json::array() : Json::object();
        if (first_item) {
            container.items().push_back(std::move(value));
        } else {
            container.set(token, std::move(value));
        }
        value = std::move(container);
    }
    return value;
}

} // namespace

Pointer parse_pointer(std::string_view text) {
    if (!text.empty() && text[0] != '/') {
        refuse_pointer(text, "it does not start with /");
    }

    Pointer tokens;
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (text[at] == '/') {
            tokens.emplace_back();
        } else if (pair == "~0" || pair == "~1") {
            tokens.back() += pair == "~0" ? '~' : '/';
            ++at;
        } else if (text[at] == '~') {
            refuse_pointer(text, "a ~ is followed by neither 0 nor 1");
        } else {
            tokens.back() += text[at];
        }

        if (tokens.size() > Json::max_depth) {
            refuse_pointer(text, fmt::format("it is deeper than the limit of {}", Json::max_depth));
        }
    }
    return tokens;
}

std::string pointer_text(std::span<const std::string> tokens) {
    std::string text;
    for (const std::string& token : tokens) {
        text += pointer_step(token);
    }
    return text;
}

std::vector<std::string_view> keys_of(const Json& object) {
    std::vector<std::string_view> keys(object.members().size());
    std::transform(object.members().begin(), object.members().end(), keys.begin(),
                   [](const Json& member) -> std::string_view { return member.key(); });
    return keys;
}

const Json& value_at(const Json& root, const Pointer& pointer) {
    const Reach reach = follow(root, pointer);
    if (reach.depth < pointer.size()) {
        refuse_absent(reach, pointer);
    }
    return *reach.value;
}

StrictJson make_strict(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

    StrictJson strict;
    std::string& out = strict.text;
    out.reserve(text.size());
    for (size_t at = text.starts_with(byte_order_mark) ? 3 : 0; at < text.size();) {
        if (text[at] == '/') {
            strict.had_comments = true;
            at = drop_comment(text, at, out);
            continue;
        }

        if (text[at] == ']' || text[at] == '}') {
            const size_t last = out.find_last_not_of(blanks);
            if (out[last] == ',') {
                out.erase(last, 1);
            }
        }
        const size_t end = text[at] == '"' ? string_end(text, at) : at + 1;
        out += text.substr(at, end - at);
        at = end;
    }
    return strict;
}

bool lies_before(const Json& root, uint32_t operation, const Pointer& pointer, size_t offset) {
    const Reach reach = follow(root, pointer);

    // Taking out a first child reaches up to the second.
    const bool first = operation == SCONCE_EDIT_REMOVE && reach.parent != nullptr &&
                       reach.value == children_of(*reach.parent).data();
    return (first ? reach.parent : reach.value)->extent().second <= offset;
}

Splice splice_for(std::string_view text, const Json& root, uint32_t operation,
                  const Pointer& pointer, Json value) {
    const Reach reach = follow(root, pointer);
    if (reach.depth == pointer.size()) {
        const Layout layout(text, *reach.parent);
        if (operation == SCONCE_EDIT_REMOVE) {
            return layout.remove(*reach.value);
        }
        if (operation == SCONCE_EDIT_ADD && reach.parent->is(Json::Type::array)) {
            return layout.insert(reach.value - reach.parent->items().data(), {}, value);
        }
        return layout.replace(*reach.value, value);
    }

    if (operation == SCONCE_EDIT_REMOVE || !is_container(*reach.value)) {
        refuse_absent(reach, pointer);
    }

    const std::string& token = pointer[reach.depth];
    const size_t count = children_of(*reach.value).size();
    const bool appends =
        reach.depth + 1 == pointer.size() &&
        (token == "-" || (operation == SCONCE_EDIT_ADD && index_in(token) == count));
    if (reach.value->is(Json::Type::array) && !appends) {
        refuse_absent(reach, pointer);
    }
    return Layout(text, *reach.value)
        .insert(count, token, wrapped(std::move(value), reach, pointer));
}

} // namespace sconce::documents
