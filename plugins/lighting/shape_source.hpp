#pragma once

#include "geometry.hpp"

#include <sconce/components.h>
#include <sconce/cpp/context.hpp>
#include <sconce/shapes.h>

#include <vector>

namespace sconce::lighting {

/// A provider's contour, as of one revision.
struct KnownShape {
    sconce_node node{};
    std::string key;
    size_t provider = SIZE_MAX;
    uint64_t revision = 0;

    std::vector<Point> points;
    bool closed = true;
    const char* fault = nullptr;
};

/// Asks the shape providers for contours.
class ShapeSource {
public:
    explicit ShapeSource(Context context) : _context(context) {}

    void find_providers();

    /// Fetches the contour unless `known` is up to date. Returns null, or a constant sentence about
    /// why there is none.
    const char* refresh(const sconce_part& shape, KnownShape& known) const;
    [[nodiscard]] Problem explain(const sconce_part& shape, const char* fault, Origin origin) const;

private:
    Context _context;
    std::vector<sconce_shapes> _providers;
};

} // namespace sconce::lighting
