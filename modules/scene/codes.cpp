#include "codes.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::scene {
namespace {

constexpr sconce_code table[] = {
    {"SCN001", "A scene is not valid JSON, has no list of nodes, or is in a newer format.",
     "Correct the file. The smallest scene is {\"format\": 1, \"nodes\": []}."},
    {"SCN002", "A node or a component has a bad value. That part of the scene is left out.",
     "Correct the value. docs/scenes.md gives each field's type and range."},
    {"SCN003", "A scene has a field that Sconce does not know. A save keeps it.",
     "Correct or remove the field."},
    {"SCN004", "No loaded plugin offers a component. It does nothing, and a save keeps it.",
     "Correct its name, or load its plugin. `sconce plugins` lists what is loaded."},
    {"SCN005", "A reference matches no node or several nodes, or two nodes have one id.",
     "Write a node's id, its path of names (\"Car/Wheel\"), or a name that only it has."},
    {"SCN006", "A property path names nothing on that node.",
     "Write position, rotation, scale, layers, enabled, Component or Component.field."},
    {"SCN007", "A scene has no active camera, so it is drawn from the default one.",
     "Give an enabled node a camera component, such as \"Camera2D\": {}."},
    {"SCN008", "The node that was chosen as the camera has no camera that can be used.",
     "Choose an enabled node that has a valid camera component."},
    {"SCN009", "A scene cannot be written to its file.",
     "Check that the folder exists, may be written to, and has room."},
    {"SCN010", "A scene is deeper or larger than a file can hold.",
     "Nest the nodes less deeply, or split the scene."},
    {"SCN011", "A plugin's description of a component is faulty, so the component is not offered.",
     "Correct the sconce_component, or tell the plugin's author."},
};

} // namespace

constinit const sconce_codes codes = code_table(table);

} // namespace sconce::scene
