#include "game.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace sconce::player {
namespace {

std::vector<std::string> texts_of(const Json* list) {
    std::vector<std::string> texts;
    if (list != nullptr) {
        for (const Json& item : list->items()) {
            texts.push_back(item.string());
        }
    }
    return texts;
}

Renderer start_plugins(const Settings& settings) {
    const std::vector<const char*> without = null_ended(settings.without);
    return Renderer(sconce_options{.without = without.data()});
}

} // namespace

Settings::Settings(const std::string& path) {
    const Json root =
        Json::parse(read_file(path, Json::max_bytes, "AST020"), {.file = path}, "AST020");
    root.check_format(1);

    std::array<float, 2> sides{};
    root.at("size").reals(sides);
    const auto side = [&](size_t index) {
        return static_cast<uint32_t>(root.at("size").items()[index].integer(1, 16384));
    };
    title = root.at("title").string();
    size = {side(0), side(1)};
    without = texts_of(root.find("without"));
    libraries = texts_of(root.find("libraries"));
}

Game::Game(const Settings& settings, const std::string& pack)
    : _size(settings.size), _renderer(start_plugins(settings)),
      _pack(_renderer.context(), pack.c_str()),
      _window(_renderer.open_window({.width = _size.width,
                                     .height = _size.height,
                                     .title = settings.title.c_str(),
                                     .flags = SCONCE_WINDOW_FIT_DISPLAY})),
      _scene(_renderer.load_scene(_pack.main_scene().c_str())), _play(_renderer.context(), _scene),
      _view(_renderer.create_view(_size)) {}

bool Game::show_frame(double now) {
    while (const std::optional<sconce_event> event = _window.next_event()) {
        _closed = _closed || event->type == SCONCE_EVENT_CLOSE;
        _play.take(*event);
    }

    const double passed = now - std::exchange(_last_frame, now).value_or(now);
    const Size pixels = _window.size();
    if (pixels.width == 0 || pixels.height == 0) {
        return false;
    }
    _play.advance(passed);

    // A window of any size and density shows at least what the game was made to show.
    const sconce_scene_draw options{
        .blend = _play.blend(),
        .scale = std::min(static_cast<float>(pixels.width) / static_cast<float>(_size.width),
                          static_cast<float>(pixels.height) / static_cast<float>(_size.height))};

    // Entered once, the device does not save and restore its state around each call.
    const ScopedEntry device(_renderer.context().require<sconce_gpu>());
    _view.resize(pixels);

    // A part that is in error has been reported, and the rest is drawn.
    const auto& scenes = _renderer.context().require<sconce_scenes>();
    scenes.draw(scenes.self, _play.scene(), _view, &options);
    _view.present();
    _window.swap_buffers();
    return true;
}

void explain_exception() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        const std::string& file = error.problem().origin.file;
        std::fprintf(stderr, "%s: error: %s\n", file.empty() ? "player" : file.c_str(),
                     error.what());
    } catch (const Failure&) {
        return;
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "player: error: %s\n", exception.what());
    }
}

} // namespace sconce::player
