#pragma once

#include <sconce/cpp/error.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace sconce {

/// A writer that appends to a `std::string` or a vector of bytes.
template <class Container>
sconce_writer append_to(Container& container) {
    return {&container, [](void* self, const void* bytes, size_t size) -> sconce_status {
                try {
                    const auto* first = static_cast<const typename Container::value_type*>(bytes);
                    auto& target = *static_cast<Container*>(self);
                    target.insert(target.end(), first, first + size);
                    return SCONCE_OK;
                } catch (const std::exception&) {
                    return SCONCE_TOO_LARGE;
                }
            }};
}

/// Fails with a diagnostic if the writer refuses.
void write(sconce_writer writer, std::span<const uint8_t> bytes);
void write(sconce_writer writer, std::string_view text);

} // namespace sconce
