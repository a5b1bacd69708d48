/// JSON as people write it, with the place of every value.
#pragma once

#include <sconce/cpp/context.hpp>

#include <array>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sconce {

/// A JSON value. Its typed readers throw an `Error` that points at the value, under the code that
/// was given to `parse`. Turn it into structs at the edge; it is not a data model.
class Json {
public:
    enum class Type : uint8_t { null, boolean, number, string, array, object };

    static constexpr size_t max_depth = 1024;
    static constexpr size_t max_bytes = size_t{256} << 20;

    /// Takes UTF-8 with comments, trailing commas, a byte order mark and any line ending. The
    /// text starts at `start`, or at 1:1 where that has no line. A repeated key is refused.
    static Json parse(std::string_view text, const Origin& start, const char* code);

    Json() = default;
    Json(bool value) : _type(Type::boolean), _number(value ? 1 : 0) {}
    /// A `float` is written with the fewest digits that read back as it.
    Json(float value);
    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    Json(Number value) : _type(Type::number), _number(static_cast<double>(value)) {}
    Json(std::string value) : _type(Type::string), _text(std::move(value)) {}
    Json(const char* value) : Json(std::string(value)) {}
    Json(const void*) = delete; ///< It would pass for a `bool`.

    static Json array(std::vector<Json> items = {});
    static Json array_of(std::span<const float> numbers);
    static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

    [[nodiscard]] Type type() const { return _type; }
    [[nodiscard]] bool is(Type type) const { return _type == type; }
    /// The name that the value has in its object.
    [[nodiscard]] const std::string& key() const { return _key; }
    [[nodiscard]] Origin origin() const;
    /// Where the value starts and ends in the parsed text, in bytes.
    [[nodiscard]] std::pair<size_t, size_t> extent() const { return {_begin, _end}; }

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    /// A number that is finite as a `float`.
    [[nodiscard]] float real() const;
    [[nodiscard]] int64_t integer(int64_t min, int64_t max) const;
    [[nodiscard]] const std::string& string() const;
    /// An array of exactly as many numbers as `out` has.
    void reals(std::span<float> out) const;
    /// "#rrggbb" or "#rrggbbaa" in sRGB, or 3 or 4 linear numbers. Gives linear, straight alpha.
    [[nodiscard]] std::array<float, 4> color() const;
    /// The index of this string among `names`.
    [[nodiscard]] size_t choice(std::span<const std::string_view> names) const;
    /// An asset reference: a string, or `{"id", "path"}`.
    [[nodiscard]] std::string reference() const;

    [[nodiscard]] const std::vector<Json>& items() const;
    [[nodiscard]] std::vector<Json>& items();
    /// In the order written; each knows its `key`.
    [[nodiscard]] const std::vector<Json>& members() const;
    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] Json* find(std::string_view key);
    /// For reading what may be malformed: null unless this is an object with such a member.
    [[nodiscard]] const Json* find(std::string_view key, Type type) const;
    /// A member that must be there.
    [[nodiscard]] const Json& at(std::string_view key) const;

    /// Adds or replaces a member.
    Json& set(std::string_view key, Json value);
    void erase(std::string_view key);

    /// Refuses an object whose "format" is above `newest`.
    void check_format(int newest) const;
    /// Warns of each member that is not `known`, and offers the nearest name.
    void warn_of_unknown(Context context, std::span<const std::string_view> known, const char* code,
                         std::string_view node = {}) const;
    /// Throws an error at this value.
    [[noreturn]] void refuse(std::string message, std::string fix = {}) const;

    [[nodiscard]] std::string dump() const;
    /// A string as it is, and anything else as `dump` writes it.
    [[nodiscard]] std::string plain() const { return is(Type::string) ? _text : dump(); }
    /// Indented, with a final newline.
    [[nodiscard]] std::string pretty() const;

private:
    friend class JsonBuilder;
    friend struct JsonPrinter;

    struct Source {
        Origin start;
        std::string code;
    };

    void expect(Type type, std::string_view what) const;
    [[noreturn]] void refuse_as_not(std::string_view what) const;

    Type _type = Type::null;
    uint32_t _line = 0;
    uint32_t _column = 0;
    uint32_t _begin = 0;
    uint32_t _end = 0;
    double _number = 0;
    std::string _key;
    std::string _text;
    std::vector<Json> _children;
    std::shared_ptr<const Source> _source;
};

/// A name as one step of a JSON Pointer (RFC 6901), with the slash before it.
std::string pointer_step(std::string_view name);

} // namespace sconce
