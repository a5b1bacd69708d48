/// XXH3 of 128 bits. It finds changes and damage, and is no proof against forgery.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace sconce {

struct Digest {
    uint64_t high = 0;
    uint64_t low = 0;

    std::strong_ordering operator<=>(const Digest&) const = default;

    /// 32 hexadecimal digits.
    [[nodiscard]] std::string text() const;
};

Digest digest_of(std::string_view bytes);

/// The same, of bytes that come in pieces.
class Digester {
public:
    Digester();
    ~Digester();

    void add(std::string_view bytes);
    [[nodiscard]] Digest digest() const;

private:
    struct State;
    std::unique_ptr<State> _state;
};

} // namespace sconce
