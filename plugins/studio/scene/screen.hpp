/// The viewport's picture, which is drawn again only when something has changed.
#pragma once

#include "scene/open_scene.hpp"
#include "scene/viewpoint.hpp"
#include "ui/pictures.hpp"

#include <sconce/cpp/play.hpp>

namespace sconce::studio::scene {

enum class Display : uint8_t { lit, unlit, normals, shadows };

/// A camera of the scene that draws into the frame.
struct MainCamera {
    sconce_node node{};
    sconce_camera camera;
};

/// The first of that kind that is no overlay; or with no kind, of either.
std::optional<MainCamera> main_camera(const OpenScene& scene, std::optional<bool> spatial);

class Screen {
public:
    explicit Screen(OpenScene& scene) : _scene(scene) {}

    /// Through the editor's camera, with the effects and the environment of the scene's own. The
    /// picture is empty where it cannot be drawn, and `trouble` then says why.
    Picture edit(const Viewpoint& view, Display display);
    /// Through the scene's cameras. `play` may be null.
    Picture game(Pixel size, Display display, const Play* play);

    [[nodiscard]] const std::string& trouble() const { return _trouble; }
    /// What `edit` last showed: the layers of the scene's camera, and those of the selection.
    [[nodiscard]] uint32_t layers() const { return _state.camera.layers; }
    [[nodiscard]] uint64_t draws() const { return _draws; }

private:
    /// All that a picture depends on.
    struct State {
        uint64_t changes = 0;
        Pixel size{0};
        Display display = Display::lit;
        bool game = false;
        sconce_camera camera;
    };

    Picture show(const State& state, const std::function<sconce_status()>& draw);
    void prepare(const State& state);
    void take_reports();

    OpenScene& _scene;
    Owned<sconce_view> _view;
    State _state;
    std::string _trouble;
    uint64_t _draws = 0;
};

} // namespace sconce::studio::scene
