#include <sconce/cpp/digest.hpp>

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sconce {

std::string Digest::text() const {
    return fmt::format("{:016x}{:016x}", high, low);
}

Digest digest_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

struct Digester::State {
    XXH3_state_t hash{};
};

Digester::Digester() : _state(std::make_unique<State>()) {
    XXH3_128bits_reset(&_state->hash);
}

Digester::~Digester() = default;

void Digester::add(std::string_view bytes) {
    XXH3_128bits_update(&_state->hash, bytes.data(), bytes.size());
}

Digest Digester::digest() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(&_state->hash);
    return {hash.high64, hash.low64};
}

} // namespace sconce
