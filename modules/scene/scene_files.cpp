#include "scene_files.hpp"

#include "file_format.hpp"

#include <sconce/cpp/contents.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

constexpr uint32_t deepest_instance = 32;
constexpr uint64_t most_instanced_nodes = 1000000;
constexpr uint64_t most_instanced_bytes = uint64_t{1} << 30;

/// Counts the nodes, and lists their "instance" members.
uint64_t survey(const std::vector<Json>& nodes, std::vector<const Json*>& references) {
    uint64_t count = nodes.size();
    for (const Json& node : nodes) {
        if (!node.is(Json::Type::object)) {
            continue;
        }
        const Json* reference = node.find("instance");
        if (reference != nullptr && !reference->is(Json::Type::null)) {
            references.push_back(reference);
        }
        if (const Json* children = node.find("children", Json::Type::array)) {
            count += survey(children->items(), references);
        }
    }
    return count;
}

[[noreturn]] void refuse_as_too_large(const Json& reference, std::string message) {
    fail({.code = "SCN041",
          .message = std::move(message),
          .origin = reference.origin(),
          .status = SCONCE_TOO_LARGE});
}

[[noreturn]] void refuse_as_too_deep(const Json& reference) {
    refuse_as_too_large(reference, fmt::format("instances are nested deeper than the limit of {}",
                                               deepest_instance));
}

} // namespace

SharedAsset acquire_scene(Context context, const std::string& reference, const Origin& origin,
                          uint32_t edition) {
    const bool plain = edition == 0 || reference.starts_with("builtin:");
    const std::string options = fmt::format("#{}", edition);
    const sconce_asset_request request{.kind = "scene",
                                       .reference = reference.c_str(),
                                       .origin = origin.view(),
                                       .options = plain ? nullptr : options.c_str()};

    const auto& assets = context.require<sconce_assets>();
    return std::make_shared<const Owned<sconce_asset>>(
        own(assets, assets.acquire, assets.release, &request));
}

SceneFiles::SceneFiles(Scene& scene, NextVersion next)
    : _scene(scene), _assets(scene.context().require<sconce_assets>()), _next(next) {}

const SceneFile& SceneFiles::open(const SharedAsset& asset) {
    if (!asset) {
        SceneFile& file = _files[0];
        file.name = _scene.file();
        file.text = *_scene.text;
        read(file);
        return file;
    }

    _scene.assets.push_back(asset);
    sconce_asset_info info;
    check(_assets.describe(_assets.self, *asset, &info));

    SceneFile& file = _files[asset->get().id];
    file.name = info.name;
    file.text = asset->get().id == _next.asset.id ? _next.text : contents_as_text(info);
    read(file);
    return file;
}

void SceneFiles::read(SceneFile& file) {
    file.document = parse_scene(file.text, file.name);

    std::vector<const Json*> references;
    const uint64_t own_nodes = survey(file.document.at("nodes").items(), references);

    _open.push_back(&file);
    for (const Json* reference : references) {
        follow(file, *reference);
    }
    _open.pop_back();

    file.nodes += own_nodes;
    file.bytes += file.text.size();
}

void SceneFiles::follow(SceneFile& file, const Json& reference) {
    if (_open.size() > deepest_instance) {
        refuse_as_too_deep(reference);
    }

    const SceneFile* instanced = nullptr;
    try {
        instanced = find_instanced(reference);
    } catch (Error& error) {
        if (error.problem().status == SCONCE_TOO_LARGE) {
            throw;
        }
        if (error.problem().code == "SCN001" && error.problem().origin.file == file.name) {
            error.problem().code = "SCN002";
        }
        _scene.faults.report(error.problem());
    }
    if (instanced == nullptr) {
        return;
    }

    file.instances[&reference] = instanced;
    file.nodes += instanced->nodes;
    file.bytes += instanced->bytes;
    file.height = std::max(file.height, instanced->height + 1);
    if (file.height > deepest_instance) {
        refuse_as_too_deep(reference);
    }
    if (file.nodes > most_instanced_nodes || file.bytes > most_instanced_bytes) {
        refuse_as_too_large(
            reference,
            fmt::format("with this one, instances bring {} nodes from {} bytes of text, and the "
                        "limits are {} and {}",
                        file.nodes, file.bytes, most_instanced_nodes, most_instanced_bytes));
    }
}

const SceneFile* SceneFiles::find_instanced(const Json& reference) {
    const std::string text = reference.reference();
    SharedAsset asset;
    try {
        asset = acquire_scene(_scene.context(), text, reference.origin(), _scene.edition);
    } catch (const Failure&) {
        _scene.faults.note(fmt::format("the instance '{}' does not load", text));
        return nullptr;
    }

    const auto known = _files.find(asset->get().id);
    if (known == _files.end()) {
        return &open(asset);
    }
    if (std::find(_open.begin(), _open.end(), &known->second) != _open.end()) {
        refuse_cycle(known->second, reference);
    }

    // Only a file that was read to its end has been measured.
    return known->second.bytes > 0 ? &known->second : nullptr;
}

void SceneFiles::refuse_cycle(const SceneFile& file, const Json& reference) const {
    std::string chain;
    for (auto step = std::find(_open.begin(), _open.end(), &file); step != _open.end(); ++step) {
        chain.append((*step)->name).append(" -> ");
    }
    fail({.code = "SCN040",
          .message = fmt::format("the instances form a cycle: {}{}", chain, file.name),
          .origin = reference.origin()});
}

} // namespace sconce::scene
