#include "reloader.hpp"

#include "playback.hpp"
#include "scene_reader.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

bool holds(const Scene& scene, sconce_asset asset) {
    return std::any_of(scene.assets.begin(), scene.assets.end(),
                       [&](const SharedAsset& held) { return held->get().id == asset.id; });
}

/// The error may lie in a file that only the refused version instances, and that nobody holds.
void await_instances(const Scene& refused, sconce_asset changed, const char* name) {
    const auto& assets = refused.context().require<sconce_assets>();
    const sconce_origin holder{.file = name};
    for (const SharedAsset& asset : refused.assets) {
        if (asset->get().id != changed.id) {
            assets.await_change(assets.self, *asset, &holder);
        }
    }
}

} // namespace

sconce_reloader Reloader::table() {
    return {.self = this,
            .prepare = method<&Reloader::prepare>,
            .commit = method<&Reloader::commit>,
            .discard = method<&Reloader::discard>,
            .busy = busy};
}

uint32_t Reloader::busy(void* self) {
    bool drawing = false;
    static_cast<Reloader*>(self)->_scenes.each(
        [&](sconce_scene, const auto& scene) { drawing = drawing || scene->drawing; });
    return drawing ? 1 : 0;
}

void Reloader::prepare(sconce_asset asset, const sconce_asset_info* next) {
    const sconce_asset_info info = read_sized(next, "next");
    const NextVersion version{asset, contents_as_text(info)};
    _catalog.refresh();

    std::vector<Swap> swaps;
    _scenes.each([&](sconce_scene handle, const std::unique_ptr<Scene>& scene) {
        if (holds(*scene, asset)) {
            swaps.push_back(
                {handle, scene->edited ? nullptr : read_again(*scene, version, info.name)});
        }
    });
    _swaps = std::move(swaps);
}

std::unique_ptr<Scene> Reloader::read_again(const Scene& old, NextVersion next, const char* name) {
    auto scene = std::make_unique<Scene>(context(), _nodes, _catalog, old.document().again());
    scene->edition = old.edition;
    scene->text = old.text;
    try {
        Succession succession(old.root());
        read_scene(*scene, old.text ? nullptr : old.assets.front(), next, &succession);
        if (const std::string* fault = scene->faults.first_new(old.faults)) {
            fail({.code = "SCN043",
                  .message = fmt::format("the scene is not reloaded: {}", *fault),
                  .origin = {.file = old.file()}});
        }
    } catch (const Error&) {
        await_instances(*scene, next.asset, name);
        throw;
    }

    set_scene_time(*scene, old.time);
    return scene;
}

void Reloader::commit() {
    for (Swap& swap : std::exchange(_swaps, {})) {
        std::unique_ptr<Scene>& scene = _scenes[swap.handle];
        if (swap.next) {
            swap.next->take_over(*scene);
            scene.swap(swap.next);
            continue;
        }
        if (scene->is_copy) {
            continue;
        }

        scene->not_reloaded.raise(
            context(),
            {.code = "SCN044",
             .message = "the scene's files have changed, and reloading would undo its edits",
             .origin = {.file = scene->file()},
             .severity = SCONCE_WARNING});
    }
}

void Reloader::discard() {
    _swaps.clear();
}

} // namespace sconce::scene
