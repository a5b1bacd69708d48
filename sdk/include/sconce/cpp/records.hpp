/// Structs as bytes that are the same on every machine, for indexes that must be quick to read.
///
/// A number or a flag is unsigned LEB128. A text or a list is its length, then its bytes or items.
/// A struct is the members that its `fields_of` ties together.
#pragma once

#include <sconce/cpp/digest.hpp>

#include <algorithm>
#include <tuple>
#include <type_traits>
#include <vector>

namespace sconce {

/// `auto fields_of(Record<Point> auto& point)` serves both reading and writing.
template <class Given, class Struct>
concept Record = std::is_same_v<std::remove_const_t<Given>, Struct>;

auto fields_of(Record<Digest> auto& digest) {
    return std::tie(digest.high, digest.low);
}

class RecordWriter {
public:
    template <class... Values>
    RecordWriter& operator()(const Values&... values) {
        (put(values), ...);
        return *this;
    }

    [[nodiscard]] const std::string& bytes() const { return _bytes; }
    [[nodiscard]] Digest digest() const { return digest_of(_bytes); }

private:
    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            auto number = static_cast<uint64_t>(value);
            for (; number > 0x7F; number >>= 7) {
                _bytes.push_back(static_cast<char>(number | 0x80));
            }
            _bytes.push_back(static_cast<char>(number));
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            put(std::string_view(value).size());
            _bytes += value;
        } else {
            std::apply(*this, fields_of(value));
        }
    }

    template <class Item>
    void put(const std::vector<Item>& items) {
        put(items.size());
        for (const Item& item : items) {
            put(item);
        }
    }

    std::string _bytes;
};

/// Takes any bytes. Memory grows only with what has really been read.
class RecordReader {
public:
    explicit RecordReader(std::string_view bytes) : _bytes(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }

    /// Whether all that was asked for was there, and nothing more.
    [[nodiscard]] bool ended_well() const { return !_short && _bytes.empty(); }

private:
    uint64_t number() {
        uint64_t value = 0;
        for (int shift = 0; shift < 64 && !_bytes.empty(); shift += 7) {
            const auto byte = static_cast<uint8_t>(_bytes.front());
            _bytes.remove_prefix(1);
            value |= uint64_t{byte & 0x7FU} << shift;
            if (byte <= 0x7F) {
                return value;
            }
        }
        _short = true;
        return 0;
    }

    size_t length() {
        const uint64_t count = number();
        _short = _short || count > _bytes.size();
        return _short ? 0 : static_cast<size_t>(count);
    }

    template <class Value>
    void take(Value& value) {
        if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            value = static_cast<Value>(number());
        } else {
            std::apply(*this, fields_of(value));
        }
    }

    void take(std::string& text) {
        const size_t size = length();
        text = _bytes.substr(0, size);
        _bytes.remove_prefix(size);
    }

    template <class Item>
    void take(std::vector<Item>& items) {
        constexpr size_t most_on_trust = 256;
        const size_t count = length();
        items.reserve(std::min(count, most_on_trust));
        while (items.size() < count && !_short) {
            take(items.emplace_back());
        }
    }

    std::string_view _bytes;
    bool _short = false;
};

} // namespace sconce
