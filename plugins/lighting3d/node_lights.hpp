#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/scenes.h>

namespace sconce::lighting3d {

/// One edit of a node's `Lights`. The scene judges the new list, and takes all of it or none.
class NodeLights {
public:
    NodeLights(Context context, sconce_node node);

    void set(std::string_view name, std::string_view fields);
    bool remove(std::string_view name);
    void set_headlights(bool on);

    [[nodiscard]] std::string record() const;
    void apply(std::string_view record);

private:
    [[nodiscard]] std::vector<Json>::iterator find(std::string_view name);
    void store() const;

    Context _context;
    const sconce_scenes& _scenes;
    sconce_node _node;
    Json _lights;
};

} // namespace sconce::lighting3d
