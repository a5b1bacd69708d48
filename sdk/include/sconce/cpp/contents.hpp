/// The bytes of a source, an asset, a built-in or a mesh. They last as long as that does.
#pragma once

#include <sconce/cpp/sized.hpp>
#include <sconce/importers.h>

#include <concepts>
#include <span>
#include <string_view>

namespace sconce {

template <class T>
concept HoldsBytes = requires(const T& holder) {
    { holder.bytes } -> std::convertible_to<const void*>;
    { holder.byte_count } -> std::convertible_to<size_t>;
};

std::string_view contents_as_text(const HoldsBytes auto& holder) {
    return {static_cast<const char*>(holder.bytes), holder.byte_count};
}

std::span<const uint8_t> contents_as_bytes(const HoldsBytes auto& holder) {
    return {static_cast<const uint8_t*>(holder.bytes), holder.byte_count};
}

/// What an importer is given. Fails where it has no path.
inline sconce_source read_source(const sconce_source* given) {
    const auto source = read_sized(given, "source");
    required(source.path, "path");
    return source;
}

} // namespace sconce
