#include "shape_source.hpp"

#include "contour.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

namespace sconce::lighting {
namespace {

constexpr const char* no_node = "its node is not in the scene, or several have that name";
constexpr const char* no_provider = "no loaded plugin provides shapes";
constexpr const char* no_key = "no provider knows that key on that node";
constexpr const char* no_contour = "its provider has failed to give it";

sconce_status add_key(void* keys, const void* bytes, size_t size) noexcept {
    try {
        static_cast<std::vector<std::string>*>(keys)->emplace_back(static_cast<const char*>(bytes),
                                                                   size);
        return SCONCE_OK;
    } catch (const std::exception&) {
        return SCONCE_FAILED;
    }
}

const char* fetch(const sconce_shapes& provider, const sconce_part& shape, KnownShape& known) {
    sconce_contour contour{.size = sizeof contour, .closed = 1};
    if (provider.contour(provider.self, shape.node, shape.key, &contour) != SCONCE_OK) {
        return no_contour;
    }

    known.closed = contour.closed != 0;
    known.points.assign(std::min(contour.point_count, SCONCE_MAX_CONTOUR_POINTS + 1), {});
    for (size_t index = 0; index < std::min(contour.point_count, SCONCE_MAX_CONTOUR_POINTS);
         ++index) {
        known.points[index] = {contour.points[index][0], contour.points[index][1]};
    }
    return contour_fault(known.points, known.closed);
}

} // namespace

void ShapeSource::find_providers() {
    _providers.clear();
    _context.each<sconce_shapes>([this](const sconce_shapes& provider) {
        if (provider.keys != nullptr && provider.revision != nullptr &&
            provider.contour != nullptr) {
            _providers.push_back(provider);
        }
    });
}

const char* ShapeSource::refresh(const sconce_part& shape, KnownShape& known) const {
    if (shape.node.id == 0) {
        return no_node;
    }

    for (size_t index = _providers.size(); index-- > 0;) {
        const sconce_shapes& provider = _providers[index];
        uint64_t revision = 0;
        if (provider.revision(provider.self, shape.node, shape.key, &revision) != SCONCE_OK) {
            continue;
        }
        if (known.provider != index || known.revision != revision ||
            known.node.id != shape.node.id || known.key != shape.key || known.fault == no_contour) {
            known.fault = fetch(provider, shape, known);
            known.node = shape.node;
            known.key = shape.key;
            known.provider = index;
            known.revision = revision;
        }
        return known.fault;
    }

    known.provider = SIZE_MAX;
    return _providers.empty() ? no_provider : no_key;
}

Problem ShapeSource::explain(const sconce_part& shape, const char* fault, Origin origin) const {
    const bool missing =
        fault == no_node || fault == no_provider || fault == no_key || fault == no_contour;
    const std::string name = *shape.reference != '\0'
                                 ? fmt::format("'{}' of '{}'", shape.key, shape.reference)
                                 : fmt::format("'{}'", shape.key);

    std::vector<std::string> keys;
    for (const sconce_shapes& provider : _providers) {
        if (fault == no_key) {
            provider.keys(provider.self, shape.node, {&keys, add_key});
        }
    }
    const std::vector<std::string_view> names(keys.begin(), keys.end());

    return {.code = missing ? "LGT005" : "LGT004",
            .message = fmt::format("the shape {} casts nothing: {}{}", name,
                                   missing ? "" : "its points ", fault),
            .fix = names.empty() ? "" : suggest_name(shape.key, names),
            .origin = std::move(origin),
            .severity = static_cast<uint32_t>(missing ? SCONCE_WARNING : SCONCE_ERROR)};
}

} // namespace sconce::lighting
