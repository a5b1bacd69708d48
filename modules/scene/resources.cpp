#include "resources.hpp"

#include <sconce/components.h>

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

void forget_if_outdated(const Resource& material, uint64_t revision) {
    if (std::exchange(material.revision, revision) != revision) {
        material.layout.reset();
        material.is_effect.reset();
    }
}

/// The last that was contributed for the kind.
std::optional<sconce_loader> loader_of(Context context, std::string_view kind) {
    std::optional<sconce_loader> found;
    context.each<sconce_loader>([&](const sconce_loader& loader) {
        if (loader.kind != nullptr && loader.kind == kind && loader.load != nullptr &&
            loader.release != nullptr) {
            found = loader;
        }
    });
    return found;
}

std::shared_ptr<const uint64_t> load_with(Context context, const sconce_loader& loader,
                                          const sconce_asset_request& request) {
    // A scene that the host never destroys outlives the plugins that it has loaded from.
    const auto release = [context, loader](const uint64_t* handle) {
        context.each<sconce_loader>([&](const sconce_loader& live) {
            if (*handle != 0 && live.self == loader.self && live.kind == loader.kind) {
                live.release(live.self, *handle);
            }
        });
        delete handle;
    };

    const std::shared_ptr<uint64_t> handle(new uint64_t(0), release);
    check(loader.load(loader.self, request.reference, &request.origin, handle.get()));
    return handle;
}

} // namespace

const Parameter* find_parameter(const Layout& layout, std::string_view name) {
    const auto found = std::find_if(layout.begin(), layout.end(),
                                    [&](const Parameter& each) { return each.name == name; });
    return found != layout.end() ? &*found : nullptr;
}

bool is_material_in_place(const Json& value) {
    return value.is(Json::Type::object) &&
           (value.find("shader") != nullptr ||
            (value.find("id") == nullptr && value.find("path") == nullptr));
}

Resources::Resources(Context context)
    : _context(context), _assets(context.require<sconce_assets>()),
      _textures(context.require<sconce_textures>()),
      _materials(context.require<sconce_materials>()) {}

std::shared_ptr<const Resource> Resources::texture(const Request& request, uint32_t role) {
    const std::string reference = request.value.reference();
    const sconce_origin origin = request.origin.view();

    return obtain(request, fmt::format("texture {} {}", role, reference), [&](Resource& out) {
        out.label = fmt::format("the texture '{}'", reference);
        out.texture =
            own(_textures, _textures.load, _textures.release, reference.c_str(), role, &origin);
    });
}

std::shared_ptr<const Resource> Resources::material(const Request& request) {
    const sconce_origin origin = request.origin.view();

    if (is_material_in_place(request.value)) {
        return obtain(request, canonical_text(request.value), [&](Resource& out) {
            const Json* shader = request.value.find("shader");
            out.label = fmt::format("a material with the shader {}",
                                    shader != nullptr ? shader->dump() : "left out");
            out.material = own(_materials, _materials.create, _materials.release,
                               std::string(request.text).c_str(), &origin);
        });
    }

    const std::string reference = request.value.reference();
    return obtain(request, "material " + reference, [&](Resource& out) {
        out.label = fmt::format("the material '{}'", reference);
        out.material =
            own(_materials, _materials.load, _materials.release, reference.c_str(), &origin);
    });
}

std::shared_ptr<const Resource> Resources::asset(const Request& request, const char* kind) {
    const std::string reference = request.value.reference();
    const sconce_asset_request wanted{
        .kind = kind, .reference = reference.c_str(), .origin = request.origin.view()};

    return obtain(request, fmt::format("asset {} {}", kind, reference), [&](Resource& out) {
        out.label = fmt::format("the {} '{}'", kind, reference);
        if (const auto loader = loader_of(_context, kind)) {
            out.loaded = load_with(_context, *loader, wanted);
        } else {
            out.asset = own(_assets, _assets.acquire, _assets.release, &wanted);
        }
    });
}

uint64_t Resources::revision() const {
    uint64_t revision = 0;
    check(_materials.revision(_materials.self, &revision));
    return revision;
}

const Layout& Resources::layout(const Resource& material, uint64_t revision) const {
    forget_if_outdated(material, revision);
    if (!material.layout) {
        Layout layout;
        sconce_parameter parameter;
        for (uint32_t index = 0; _materials.parameter(_materials.self, material.material, index,
                                                      &parameter) == SCONCE_OK;
             ++index) {
            layout.push_back({parameter.name, parameter.value.type, parameter.instance,
                              material.material.get(), index});
        }
        material.layout = std::move(layout);
    }
    return *material.layout;
}

bool Resources::is_effect(const Resource& material, uint64_t revision, const Origin& origin) const {
    forget_if_outdated(material, revision);
    if (!material.is_effect) {
        const sconce_origin used_at = origin.view();
        sconce_material_info info;
        material.is_effect = _materials.describe(_materials.self, material.material, "post",
                                                 &used_at, &info) == SCONCE_OK;
    }
    return *material.is_effect;
}

sconce_value Resources::value_of(const Parameter& parameter) const {
    sconce_parameter found;
    check(_materials.parameter(_materials.self, parameter.material, parameter.index, &found));
    return found.value;
}

std::shared_ptr<const Resource> Resources::obtain(const Request& request, const std::string& what,
                                                  const std::function<void(Resource&)>& load) {
    const std::string key = fmt::format("{}\n{}", request.folder, what);
    if (auto known = _loaded[key].lock(); known && (known->status == SCONCE_OK || !request.retry)) {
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
