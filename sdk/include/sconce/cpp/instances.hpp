/// Reading what a scene hands to a system.
#pragma once

#include <sconce/components.h>

#include <cstddef>

namespace sconce {

/// Calls `visit(const sconce_instance&, const Data&)` with each instance in turn.
template <class Data, class Visit>
void each_instance(const sconce_extraction& extraction, Visit&& visit) {
    const auto* bytes = reinterpret_cast<const std::byte*>(extraction.instances);
    for (size_t index = 0; index < extraction.count; ++index) {
        const auto& instance =
            *reinterpret_cast<const sconce_instance*>(bytes + index * extraction.stride);
        visit(instance, *static_cast<const Data*>(instance.data));
    }
}

} // namespace sconce
