#include "scene/screen.hpp"

#include <sconce/cpp/cameras.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/device.h>

namespace sconce::studio::scene {

std::optional<MainCamera> main_camera(const OpenScene& scene, std::optional<bool> spatial) {
    const sconce_scene_trees& trees = scene.trees();
    MainCamera found;
    for (uint32_t index = 0, draws = 0; trees.camera(trees.self, scene.handle(), index, &found.node,
                                                     &found.camera, &draws) == SCONCE_OK;
         ++index) {
        if (draws != 0 && (found.camera.flags & SCONCE_CAMERA_OVERLAY) == 0 &&
            (!spatial || is_3d(found.camera) == *spatial)) {
            return found;
        }
    }
    return std::nullopt;
}

void Screen::prepare(const State& state) {
    const Context context = _scene.session().context();
    const auto& views = context.require<sconce_views>();
    const auto width = static_cast<uint32_t>(state.size.x);
    const auto height = static_cast<uint32_t>(state.size.y);
    const auto& device = context.require<sconce_device>();
    sconce_device_info info;
    check(device.describe(device.self, &info));
    if (!_view) {
        _view = own(views, views.create, views.destroy, width, height);
        context.each<sconce_light_reports>(
            [&](const auto& reports) { reports.watch(reports.self, _view); });
    }

    constexpr const char* names[] = {"lighting", "lighting", "normals", "shadows"};
    check(views.resize(views.self, _view, width, height));
    check(views.set_lighting(views.self, _view, state.display != Display::unlit ? 1 : 0));
    check(views.set_debug(views.self, _view, names[static_cast<size_t>(state.display)]));
}

void Screen::take_reports() {
    const Context context = _scene.session().context();
    const auto& views = context.require<sconce_views>();
    Showing& showing = _scene.showing;
    check(views.stats(views.self, _view, &showing.stats));
    _scene.session().add_stats(showing.stats);

    std::string bytes;
    context.each<sconce_light_reports>(
        [&](const auto& reports) { reports.list(reports.self, _view, append_to(bytes)); });
    showing.lights.resize(bytes.size() / sizeof(sconce_light_report));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(showing.lights.data()));
}

Picture Screen::show(const State& state, const std::function<sconce_status()>& draw) {
    Session& session = _scene.session();
    const auto bytes_of = [](const sconce_camera& camera) {
        return std::string_view(reinterpret_cast<const char*>(&camera), sizeof camera);
    };
    if (state.changes == 0 || state.changes != _state.changes || state.size != _state.size ||
        state.display != _state.display || state.game != _state.game ||
        bytes_of(state.camera) != bytes_of(_state.camera)) {
        _state = state;
        _scene.showing.lit = state.display == Display::lit || state.display == Display::shadows;
        ++_draws;

        // A system that fails has said why, and the rest is drawn all the same.
        Outcome outcome = session.attempt([&] {
            prepare(state);
            draw();
            take_reports();
        });
        for (const Problem& problem : outcome.problems) {
            session.problems().hear(problem, nullptr);
        }
        _trouble = outcome ? "" : cause_of(outcome, "There is no graphics device.");
    }
    return _trouble.empty() ? picture_of(session.context(), _view.get()) : Picture();
}

Picture Screen::edit(const Viewpoint& view, Display display) {
    const MainCamera like =
        main_camera(_scene, view.spatial)
            .value_or(MainCamera{.camera = {.clear = {0.012F, 0.013F, 0.016F, 1}}});
    sconce_camera camera = view.camera(like.camera);
    if (view.spatial) {
        // The grid lies behind the picture, so that meshes hide it.
        std::fill_n(camera.clear, 4, 0.0F);
    }
    if (!_scene.selected().empty()) {
        camera.layers |= _scene.outline()[_scene.outline().row_of(_scene.selected().back())].layers;
    }

    _scene.showing.view = view;
    return show({_scene.changes(), view.size, display, false, camera}, [&] {
        const EnvironmentChoice& choice = _scene.environment();
        const sconce_scene_look look{
            .camera = like.node, .alone = choice.node, .component = choice.component.c_str()};
        return _scene.trees().draw(_scene.trees().self, _scene.handle(), _view, &camera, &look);
    });
}

Picture Screen::game(Pixel size, Display display, const Play* play) {
    return show({play != nullptr ? 0 : _scene.changes(), size, display, true}, [&] {
        const auto& scenes = _scene.session().context().require<sconce_scenes>();
        const sconce_scene_draw options{.blend = play != nullptr ? play->blend() : 1};
        return scenes.draw(scenes.self, play != nullptr ? play->scene() : _scene.handle(), _view,
                           &options);
    });
}

} // namespace sconce::studio::scene
