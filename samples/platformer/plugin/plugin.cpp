// Gives Sconce the game's components, its logic, and its bodies' shapes for shadows.
#include "game.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/node_data.h>
#include <sconce/shapes.h>

#include <cstring>
#include <map>

namespace sconce::platformer {
namespace {

class Games : public Provider {
public:
    using Provider::Provider;

    sconce_logic table() {
        return {.self = this,
                .start = method<&Games::start>,
                .event = method<&Games::event>,
                .step = method<&Games::step>,
                .stop = method<&Games::stop>};
    }

private:
    void start(sconce_scene scene) { _games.try_emplace(scene.id, context(), scene); }
    void event(sconce_scene scene, const sconce_event* event) { _games.at(scene.id).take(*event); }
    void step(sconce_scene scene, double /*time*/) { _games.at(scene.id).step(); }
    void stop(sconce_scene scene) { _games.erase(scene.id); }

    std::map<uint64_t, Game> _games;
};

/// It reads the node's `Body`, so a level casts the same shadows while it is being edited.
class Shapes : public Provider {
public:
    using Provider::Provider;

    sconce_shapes table() {
        return {.self = this,
                .keys = method<&Shapes::keys>,
                .revision = method<&Shapes::revision>,
                .contour = method<&Shapes::contour>};
    }

private:
    static constexpr std::string_view only_key = "body";

    [[nodiscard]] Point size_of(sconce_node node, std::string_view key) const {
        check(key == only_key ? SCONCE_OK : SCONCE_NOT_FOUND);
        Point size;
        check(_data.read(_data.self, node, "Body", "size", &size, sizeof size));
        return size;
    }

    void keys(sconce_node node, sconce_writer out) const {
        static_cast<void>(size_of(node, only_key));
        write(out, only_key);
    }

    void revision(sconce_node node, const char* key, uint64_t* out) const {
        const Point size = size_of(node, key);
        static_assert(sizeof size == sizeof *out);
        std::memcpy(out, &size, sizeof size);
    }

    void contour(sconce_node node, const char* key, sconce_contour* out) const {
        out->point_count = 0;
        for (const Point corner : outline_of(size_of(node, key))) {
            out->points[out->point_count][0] = corner.x;
            out->points[out->point_count++][1] = corner.y;
        }
    }

    const sconce_node_data& _data = context().require<sconce_node_data>();
};

class Plugin {
public:
    explicit Plugin(Context context) : _games(context), _shapes(context) {
        for (const sconce_component& component : components()) {
            context.contribute(component);
        }
        context.contribute(_logic_table);
        context.contribute(_shapes_table);
    }

private:
    Games _games;
    Shapes _shapes;
    sconce_logic _logic_table = _games.table();
    sconce_shapes _shapes_table = _shapes.table();
};

} // namespace
} // namespace sconce::platformer

SCONCE_PLUGIN(sconce::platformer::Plugin)
