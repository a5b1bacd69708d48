#include "codes.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::scene {
namespace {

constexpr sconce_code table[] = {
    {"SCN001", "A scene is not valid JSON, has no list of nodes, or is in a newer format.",
     "Correct the file. The smallest scene is {\"format\": 1, \"nodes\": []}."},
    {"SCN002", "A node or a component has a bad value. That part of the scene is left out.",
     "Correct the value as the message says. The manual gives each field's type and range."},
    {"SCN003", "A scene has a field that Sconce does not know. A save keeps it.",
     "Correct or remove the field."},
    {"SCN004", "No loaded plugin offers a component. It does nothing, and a save keeps it.",
     "Correct its name, or load its plugin. `sconce plugins` lists what is loaded."},
    {"SCN005", "A reference matches no node or several nodes, or two nodes have one id.",
     "Write a node's id, its path of names (\"Car/Wheel\"), or a name that only it has."},
    {"SCN006", "A property path names nothing on that node.",
     "Write position, rotation, scale, layers, enabled, sortY, Component or Component.field."},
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
    {"SCN012",
     "A value is for a parameter that the shader lacks, or has with another type. From a file it "
     "is kept, inactive.",
     "Correct the name, or declare the parameter in the material's shader."},
    {"SCN013", "A value for a shader's parameter has the wrong type or shape, or is out of range.",
     "Give a finite value of the parameter's type. `sconce shader compile` lists the types."},
    {"SCN014", "A node or an effect sets a parameter that only a material can set.",
     "Mark the parameter with // @instance in its shader, or set it in the material."},
    {"SCN015", "A node would have more than 8 active overrides, animated ones included.",
     "Remove an override, pack several numbers into a vec4, or set some in the material."},
    {"SCN016", "An effect of a PostProcess cannot be used, and is left out.",
     "On a camera's node, write {\"effects\": [{\"effect\": \"a.glsl\"}]} with a post shader."},
    {"SCN017", "An animation is faulty, and is left out.",
     "Write {\"node\", \"property\", \"keys\": [[seconds, value], ...]}; see docs/animation.md."},
    {"SCN018", "An animation gives a component a value that it refuses. It is left out meanwhile.",
     "Keep the keys, and the way between them, inside the field's range."},
    {"SCN019", "A tween cannot be started.",
     "Give a finite value of the property's type, and seconds that are not negative."},
    {"SCN040", "A scene instances itself, directly or through others. That instance is left out.",
     "Remove one \"instance\" of the cycle."},
    {"SCN041", "A scene's instances are nested too deeply, or bring too many nodes.",
     "Instance fewer scenes, or nest them less deeply."},
    {"SCN042", "Instanced nodes were changed by calls, and a save writes only the reference.",
     "Make the change in the instanced scene's own file."},
    {"SCN043", "A scene's file has changed and has a new error, so the old version stays.",
     "Mend the error that was reported with it, and save the file again."},
    {"SCN044",
     "A scene's file has changed, but calls have edited the scene, so it is not reloaded.",
     "Load the scene again, or edit a copy of it and leave the original to follow its file."},
    {"SCN049", "A frame has too many cameras, or their resolutions are too large together.",
     "Use fewer cameras, or give them lower resolutions."},
};

} // namespace

constinit const sconce_codes codes = code_table(table);

} // namespace sconce::scene
