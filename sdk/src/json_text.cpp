// Text to values and back. The only file that sees RapidJSON, whose comparison operators recurse
// without end in C++20.
#include "decimal.hpp"

#include <sconce/cpp/json.hpp>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sconce {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A value takes two bytes of text, and 136 of memory.
constexpr size_t max_values = size_t{1} << 24;

constexpr unsigned parse_flags = rapidjson::kParseIterativeFlag | rapidjson::kParseCommentsFlag |
                                 rapidjson::kParseTrailingCommasFlag |
                                 rapidjson::kParseValidateEncodingFlag |
                                 rapidjson::kParseNumbersAsStringsFlag;

/// RapidJSON copies its own streams while it reads a token, which hides the position from the
/// handler. This one is never copied. It gives a lone CR as LF, so that it ends a comment.
class TextStream {
public:
    using Ch = char;

    TextStream(std::string_view text, size_t offset) : _text(text), _offset(offset) {}

    // NOLINTBEGIN(readability-identifier-naming): the names are RapidJSON's.
    [[nodiscard]] char Peek() const {
        const char next = _offset < _text.size() ? _text[_offset] : '\0';
        return next == '\r' ? '\n' : next;
    }
    char Take() {
        const char taken = Peek();
        _offset = std::min(_offset + 1, _text.size());
        return taken;
    }
    [[nodiscard]] size_t Tell() const { return _offset; }
    static char* PutBegin() { return nullptr; }
    static void Put(char /*unused*/) {}
    static size_t PutEnd(char* /*unused*/) { return 0; }
    // NOLINTEND(readability-identifier-naming)

private:
    std::string_view _text;
    size_t _offset;
};

/// Walks forward through the text, and knows its line and column.
struct Cursor {
    std::string_view text;
    size_t offset = 0;
    uint32_t line = 1;
    uint32_t column = 1;

    void advance_to(size_t target) {
        for (; offset < std::min(target, text.size()); ++offset) {
            const bool half_of_crlf = text.substr(offset).starts_with("\r\n");
            if (text[offset] == '\n' || (text[offset] == '\r' && !half_of_crlf)) {
                ++line;
                column = 1;
            } else if ((text[offset] & 0xC0) != 0x80) {
                ++column;
            }
        }
    }

    /// Passes what may lie between two tokens of valid text.
    void advance_to_token() {
        while (true) {
            advance_to(text.find_first_not_of(" \t\r\n,:", offset));
            const std::string_view rest = text.substr(offset);
            if (rest.starts_with("//")) {
                advance_to(text.find_first_of("\r\n", offset));
            } else if (rest.starts_with("/*")) {
                advance_to(text.find("*/", offset + 2));
                advance_to(offset + 2);
            } else {
                return;
            }
        }
    }
};

/// Stops at the first value that is past the limit, or too deep for `JsonBuilder`.
struct ValueCounter : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ValueCounter> {
    // NOLINTBEGIN(readability-identifier-naming): the names are RapidJSON's.
    bool Default() { return ++count <= max_values; }
    static bool Key(const char* /*text*/, unsigned /*length*/, bool /*copy*/) { return true; }
    bool StartObject() { return StartArray(); }
    bool StartArray() { return ++depth <= Json::max_depth && Default(); }
    bool EndObject(unsigned size) { return EndArray(size); }
    bool EndArray(unsigned /*size*/) { return depth-- > 0; }
    // NOLINTEND(readability-identifier-naming)

    size_t count = 0;
    size_t depth = 0;
};

/// `rest` starts where the parser stopped.
std::string fix_for(rapidjson::ParseErrorCode code, std::string_view rest) {
    constexpr std::string_view not_finite = "JSON has no NaN or Infinity. Write a finite number.";
    constexpr std::pair<std::string_view, std::string_view> known[] = {
        {"<<<<<<<", "Resolve the merge conflict in it."},
        {"```", "Remove the lines of ``` around the JSON."},
        {"\u00A0", "Replace the no-break spaces with plain ones."},
        {"NaN", not_finite},
        {"Infinity", not_finite}};
    rest.remove_prefix(rest.starts_with('-') ? 1 : 0);
    for (const auto& [start, fix] : known) {
        if (rest.starts_with(start)) {
            return std::string(fix);
        }
    }

    switch (code) {
    case rapidjson::kParseErrorDocumentEmpty:
        return "Save or copy the file again.";
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
        return R"(Keep a string on one line, and write a backslash as \\; in a path, / will do.)";
    case rapidjson::kParseErrorStringInvalidEncoding:
        return "Save the file as UTF-8.";
    default:
        return "Correct the JSON at or just before this place. Names and strings take straight "
               "double quotes, and a comma stands between values.";
    }
}

} // namespace

/// RapidJSON's handler. It makes values, and gives each its place.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
public:
    JsonBuilder(std::string_view text, const Origin& start, const char* code)
        : _cursor{.text = text,
                  .offset = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0,
                  .line = std::max(start.line, 1U),
                  .column = std::max(start.column, 1U)},
          _stream(text, _cursor.offset),
          _source(std::make_shared<Json::Source>(Json::Source{start, code})) {}

    Json build() {
        if (_cursor.text.size() > Json::max_bytes) {
            refuse_here("the text is longer than the limit of 256 MiB", "Split it.");
        }
        if (_cursor.text.find('\0') != std::string_view::npos) {
            refuse_here("the file holds zero bytes, so it is binary or UTF-16, not UTF-8 text",
                        "Save the file as UTF-8.");
        }

        if (_cursor.text.size() > 2 * max_values) {
            check_value_count();
        }

        const auto result = rapidjson::Reader().Parse<parse_flags>(_stream, *this);
        if (result.IsError()) {
            // The iterative parser calls any text that starts badly an empty document.
            const bool starts_badly = result.Code() == rapidjson::kParseErrorDocumentEmpty &&
                                      result.Offset() < _cursor.text.size();
            const auto code = starts_badly ? rapidjson::kParseErrorValueInvalid : result.Code();
            _cursor.advance_to(result.Offset());
            refuse_here(fmt::format("this is not valid JSON: {}", GetParseError_En(code)),
                        fix_for(code, _cursor.text.substr(result.Offset())));
        }
        return std::move(_root);
    }

    // NOLINTBEGIN(readability-identifier-naming): the names are RapidJSON's.
    bool Null() { return add_scalar({}); }
    bool Bool(bool value) { return add_scalar(value); }
    bool RawNumber(const char* digits, unsigned length, bool /*copy*/) {
        const std::string_view text(digits, length);
        const std::optional<double> value = read_decimal(text);
        if (!value) {
            _cursor.advance_to_token();
            refuse_here("the number is out of range", "Write one between 1e-307 and 1e308, or 0.");
        }

        // A long integer, such as a 64-bit id, has more digits than a double can give back.
        Json number = *value;
        if (std::abs(*value) >= 0x1p53 && text.find_first_of(".eE") == std::string_view::npos) {
            number._text = text;
        }
        return add_scalar(std::move(number));
    }
    bool String(const char* text, unsigned length, bool /*copy*/) {
        return add_scalar(take_string(text, length));
    }
    bool Key(const char* text, unsigned length, bool /*copy*/) {
        _key = take_string(text, length);
        _cursor.advance_to(_stream.Tell());
        return true;
    }
    bool StartObject() { return open(Json::object()); }
    bool StartArray() { return open(Json::array()); }
    bool EndObject(unsigned /*count*/) {
        refuse_repeated_keys(_open.back());
        return close();
    }
    bool EndArray(unsigned /*count*/) { return close(); }
    // NOLINTEND(readability-identifier-naming)

private:
    void check_value_count() const {
        TextStream stream = _stream;
        ValueCounter counter;
        rapidjson::Reader().Parse<parse_flags>(stream, counter);
        if (counter.count > max_values) {
            refuse_here(fmt::format("the text has more values than the limit of {}", max_values),
                        "Split it.");
        }
    }

    std::string take_string(const char* text, unsigned length) {
        std::string taken(text, length);
        if (taken.find('\0') != std::string::npos) {
            _cursor.advance_to_token();
            refuse_here("a string holds a zero character", R"(Remove the \u0000.)");
        }

        // RapidJSON encodes a lone \udc00 as it would a character, and that is not UTF-8.
        const auto is_surrogate = [](char first, char second) {
            return first == '\xED' && (second & 0xE0) == 0xA0;
        };
        if (std::adjacent_find(taken.begin(), taken.end(), is_surrogate) != taken.end()) {
            _cursor.advance_to_token();
            refuse_here("a string holds half of a surrogate pair", "Write the character itself.");
        }
        return taken;
    }

    Json placed(Json value) {
        _cursor.advance_to_token();
        value._line = _cursor.line;
        value._column = _cursor.column;
        value._begin = static_cast<uint32_t>(_cursor.offset);
        value._source = _source;
        value._key = std::exchange(_key, {});
        return value;
    }

    bool attach(Json value) {
        value._end = static_cast<uint32_t>(_cursor.offset);
        (_open.empty() ? _root : _open.back()._children.emplace_back()) = std::move(value);
        return true;
    }

    bool add_scalar(Json value) {
        value = placed(std::move(value));
        _cursor.advance_to(_stream.Tell());
        return attach(std::move(value));
    }

    bool open(Json value) {
        _open.push_back(placed(std::move(value)));
        if (_open.size() > Json::max_depth) {
            refuse_here(fmt::format("the nesting is deeper than the limit of {}", Json::max_depth),
                        "Nest less deeply.");
        }
        _cursor.advance_to(_cursor.offset + 1);
        return true;
    }

    bool close() {
        _cursor.advance_to_token();
        _cursor.advance_to(_cursor.offset + 1);
        Json value = std::move(_open.back());
        _open.pop_back();
        return attach(std::move(value));
    }

    void refuse_repeated_keys(const Json& object) {
        _sorted.clear();
        for (const Json& member : object._children) {
            _sorted.emplace_back(member._key, &member);
        }
        std::sort(_sorted.begin(), _sorted.end());

        const auto same_key = [](const auto& a, const auto& b) { return a.first == b.first; };
        const auto first = std::adjacent_find(_sorted.begin(), _sorted.end(), same_key);
        if (first != _sorted.end()) {
            first[1].second->refuse(fmt::format("'{}' is given twice; the other is on line {}",
                                                first->first, first->second->_line),
                                    "Keep the one that you mean.");
        }
    }

    [[noreturn]] void refuse_here(std::string message, std::string fix) const {
        Json here;
        here._line = _cursor.line;
        here._column = _cursor.column;
        here._source = _source;
        here.refuse(std::move(message), std::move(fix));
    }

    Cursor _cursor;
    TextStream _stream;
    std::shared_ptr<const Json::Source> _source;
    Json _root;
    std::vector<Json> _open;
    std::string _key;
    std::vector<std::pair<std::string_view, const Json*>> _sorted;
};

/// Writes values. An array of scalars stays on one line, as people write vectors.
struct JsonPrinter {
    bool indented = false;
    std::string out;

    /// Bytes that are not UTF-8, as a file's name may hold, become U+FFFD.
    void print_string(std::string_view text) {
        std::string valid;
        for (TextStream in(text, 0); in.Tell() < text.size();) {
            const size_t start = in.Tell();
            unsigned code_point = 0;
            if (rapidjson::UTF8<>::Decode(in, &code_point)) {
                valid += text.substr(start, in.Tell() - start);
            } else {
                valid += "\xEF\xBF\xBD";
                in = TextStream(text, start + 1);
            }
        }

        rapidjson::StringBuffer buffer;
        rapidjson::Writer<rapidjson::StringBuffer>(buffer).String(
            valid.data(), static_cast<unsigned>(valid.size()));
        out.append(buffer.GetString(), buffer.GetSize());
    }

    void print_children(const Json& value, size_t depth) {
        const bool object = value.is(Json::Type::object);
        const auto nested = [](const Json& child) { return !child._children.empty(); };
        const bool broken = indented && (object || std::any_of(value._children.begin(),
                                                               value._children.end(), nested));

        out += object ? '{' : '[';
        for (const Json& child : value._children) {
            if (&child != value._children.data()) {
                out += broken ? "," : ", ";
            }
            if (broken) {
                out.append("\n").append(2 * depth + 2, ' ');
            }
            if (object) {
                print_string(child._key);
                out += ": ";
            }
            print(child, depth + 1);
        }
        if (broken && !value._children.empty()) {
            out.append("\n").append(2 * depth, ' ');
        }
        out += object ? '}' : ']';
    }

    void print(const Json& value, size_t depth) {
        switch (value._type) {
        case Json::Type::null:
            out += "null";
            break;
        case Json::Type::boolean:
            out += value._number != 0 ? "true" : "false";
            break;
        case Json::Type::number:
            if (!value._text.empty()) {
                out += value._text;
            } else {
                out += std::isfinite(value._number) ? fmt::format("{}", value._number) : "null";
            }
            break;
        case Json::Type::string:
            print_string(value._text);
            break;
        default:
            print_children(value, depth);
        }
    }
};

Json Json::parse(std::string_view text, const Origin& start, const char* code) {
    return JsonBuilder(text, start, code).build();
}

std::string Json::dump() const {
    JsonPrinter printer;
    printer.print(*this, 0);
    return std::move(printer.out);
}

std::string Json::pretty() const {
    JsonPrinter printer{.indented = true};
    printer.print(*this, 0);
    return printer.out + '\n';
}

} // namespace sconce
