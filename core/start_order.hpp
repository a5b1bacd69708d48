#pragma once

#include "manifest.hpp"

namespace sconce::core {

struct StartOrder {
    std::vector<size_t> order;
    std::vector<size_t> blocked; ///< In a loop of requirements, or behind one.
};

/// Orders manifests, by index, so that each comes after the providers of what it requires and,
/// unless that would close a loop, of what is optional to it. Otherwise they stay as given.
StartOrder start_order(std::span<const Manifest* const> manifests);

} // namespace sconce::core
