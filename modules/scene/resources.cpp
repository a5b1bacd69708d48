#include "resources.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sconce::scene {
namespace {

/// A text that is the same for equal objects, in whatever order their members are written.
std::string canonical_text(const Json& value) {
    if (!value.is(Json::Type::object)) {
        return value.dump();
    }

    std::vector<std::string> members;
    for (const Json& member : value.members()) {
        members.push_back(Json(member.key()).dump() + canonical_text(member));
    }
    std::sort(members.begin(), members.end());
    return fmt::format("{{{}}}", fmt::join(members, ","));
}

} // namespace

bool is_material_in_place(const Json& value) {
    return value.is(Json::Type::object) &&
           (value.find("shader") != nullptr ||
            (value.find("id") == nullptr && value.find("path") == nullptr));
}

Resources::Resources(Context context)
    : _textures(context.require<sconce_textures>()),
      _materials(context.require<sconce_materials>()) {}

std::shared_ptr<const Resource> Resources::texture(const Request& request, uint32_t role) {
    const std::string reference = request.value.reference();
    const sconce_origin origin = request.origin.view();

    return obtain(fmt::format("texture {} {}", role, reference), request.retry, [&](Resource& out) {
        out.texture =
            own(_textures, _textures.load, _textures.release, reference.c_str(), role, &origin);
    });
}

std::shared_ptr<const Resource> Resources::material(const Request& request) {
    const sconce_origin origin = request.origin.view();

    if (is_material_in_place(request.value)) {
        return obtain(canonical_text(request.value), request.retry, [&](Resource& out) {
            out.material = own(_materials, _materials.create, _materials.release,
                               std::string(request.text).c_str(), &origin);
        });
    }

    const std::string reference = request.value.reference();
    return obtain("material " + reference, request.retry, [&](Resource& out) {
        out.material =
            own(_materials, _materials.load, _materials.release, reference.c_str(), &origin);
    });
}

std::shared_ptr<const Resource> Resources::obtain(const std::string& key, bool retry,
                                                  const std::function<void(Resource&)>& load) {
    if (auto known = _loaded[key].lock(); known && (known->status == SCONCE_OK || !retry)) {
        return known;
    }

    const auto forget = [this, key](const Resource* resource) {
        delete resource;
        if (const auto entry = _loaded.find(key);
            entry != _loaded.end() && entry->second.expired()) {
            _loaded.erase(entry);
        }
    };
    const std::shared_ptr<Resource> resource(new Resource, forget);

    try {
        load(*resource);
    } catch (const Failure& failure) {
        resource->status = failure.status();
    }
    _loaded[key] = resource;
    return resource;
}

} // namespace sconce::scene
