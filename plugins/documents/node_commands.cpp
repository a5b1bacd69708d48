#include "node_commands.hpp"

#include "project_references.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::documents {
namespace {

constexpr const char* nodes_property = R"(
    "nodes": {"type": "array", "items": {"type": "string"}, "x-positional": true, "x-path": "none",
              "description": "Each an id, a path of names, a name, or a pointer such as /nodes/2"})";

constexpr const char* place_properties = R"(,
    "parent": {"type": "string", "x-path": "none", "default": "",
               "description": "The node to put it below. Empty is the top of the scene"},
    "index": {"type": "integer", "minimum": 0,
              "description": "The child to put it before, from 0. Without it, it comes last"})";

constexpr const char* add_properties = R"(
    "name": {"type": "string", "x-positional": true, "x-path": "none",
             "description": "By default the asset's. One that a sibling has gets a number"},
    "asset": {"type": "string", "x-path": "none",
              "description": "A texture, mesh, font, scene or model#hierarchy to show, as the scene refers to it"},
    "components": {"type": ["object", "string"], "x-path": "none",
                   "description": "As in the file, such as {\"Light2D\": {\"range\": 6}}"},
    "position": {"type": ["array", "string"], "x-path": "none",
                 "description": "In its parent's space, such as [2, 1]"})";

constexpr const char* rename_properties = R"(
    "node": {"type": "string", "x-positional": true, "x-path": "none",
             "description": "An id, a path of names, a name, or a pointer such as /nodes/2"},
    "name": {"type": "string", "x-positional": true, "x-path": "none", "description": "Its new name"})";

std::string schema_of(const std::string& properties, std::string_view required) {
    return fmt::format(R"({{"type": "object", "required": ["file"{}], "properties": {{
    "file": {{"type": "string", "x-positional": true, "description": "A .scene file"}},{}}}}})",
                       required, properties);
}

Json value_of(const Json& argument) {
    return argument.is(Json::Type::string) ? value_of_word(argument.string()) : argument;
}

std::vector<Place> nodes_of(Rearrangement& scene, const Json& arguments) {
    std::vector<Place> places;
    for (const Json& name : arguments.at("nodes").items()) {
        places.push_back(scene.before().require(name.string()));
    }
    return places;
}

Place parent_of(Rearrangement& scene, const Json& arguments) {
    const Json* parent = arguments.find("parent");
    return parent != nullptr && !parent->string().empty() ? scene.before().require(parent->string())
                                                          : Place();
}

size_t index_of(const Json& arguments) {
    const Json* index = arguments.find("index");
    return index != nullptr ? static_cast<size_t>(index->integer(0, INT32_MAX)) : SIZE_MAX;
}

std::string name_of(const Reference& asset) {
    if (asset.is_builtin()) {
        return asset.path.substr(builtin_prefix.size());
    }
    return asset.part.starts_with("mesh/") ? asset.part.substr(asset.part.find('/') + 1)
                                           : from_path(to_path(asset.path).stem());
}

/// Gives the node what shows the asset.
void show(const std::string& reference, bool lit, Json& node, Json& components) {
    const Reference asset = Reference::parse(reference);
    const auto is = [&](std::string_view extension) {
        return has_extension(asset.path, extension);
    };
    const bool is_mesh =
        asset.is_builtin()
            ? asset.path != "builtin:Noise"
            : is_model(asset.path) && (!asset.has_part || asset.part.starts_with("mesh/"));

    if (is(".scene") || (is_model(asset.path) && asset.part == "hierarchy")) {
        node.set("instance", reference);
    } else if (is_mesh) {
        components.set("MeshRenderer", Json::object({{"mesh", reference}}));
    } else if (is(".ttf") || is(".otf")) {
        components.set("Text", Json::object({{"text", "Text"}, {"font", reference}}));
    } else {
        Json& sprite = components.set("Sprite", Json::object({{"texture", reference}}));
        if (lit) {
            sprite.set("material", "builtin:Lit");
        }
    }
}

void add(Rearrangement& scene, const Json& arguments) {
    const Json* asset = arguments.find("asset");
    const Json* name = arguments.find("name");
    const std::string usual = asset != nullptr ? name_of(Reference::parse(asset->string())) : "";
    Json node = Json::object({{"name", name != nullptr ? *name : usual.empty() ? "Node" : usual}});
    if (const Json* position = arguments.find("position")) {
        node.set("position", value_of(*position));
    }

    Json components = Json::object();
    if (asset != nullptr) {
        show(asset->string(),
             scene.has_component("Light2D") || scene.has_component("LightingEnvironment2D"), node,
             components);
    }
    if (const Json* given = arguments.find("components")) {
        const Json all = value_of(*given);
        for (const Json& component : all.members()) {
            components.set(component.key(), component);
        }
    }
    if (!components.members().empty()) {
        node.set("components", std::move(components));
    }
    scene.add(std::move(node), parent_of(scene, arguments), index_of(arguments));
}

void duplicate(Rearrangement& scene, const Json& arguments) {
    scene.duplicate(nodes_of(scene, arguments));
}

void remove_nodes(Rearrangement& scene, const Json& arguments) {
    scene.remove(nodes_of(scene, arguments));
}

void move(Rearrangement& scene, const Json& arguments) {
    scene.move(nodes_of(scene, arguments), parent_of(scene, arguments), index_of(arguments));
}

void rename_node(Rearrangement& scene, const Json& arguments) {
    scene.rename(scene.before().require(arguments.at("node").string()),
                 arguments.at("name").string());
}

} // namespace

NodeCommands::NodeCommands(Context context, KeptFiles& kept)
    : Provider(context), _kept(kept), _captures(context, false) {
    if (context.find<sconce_scene_trees>() == nullptr) {
        return;
    }

    const std::string of_nodes = schema_of(nodes_property, R"(, "nodes")");
    _commands.add("node add", "Add a node to a scene, with components or an asset to show",
                  schema_of(std::string(add_properties) + place_properties, ""),
                  method<&NodeCommands::run<add>>);
    _commands.add("node duplicate", "Copy nodes, with all below them and their animations",
                  of_nodes, method<&NodeCommands::run<duplicate>>);
    _commands.add("node remove", "Remove nodes, with all below them and their animations", of_nodes,
                  method<&NodeCommands::run<remove_nodes>>);
    _commands.add("node move",
                  "Give nodes another parent or turn, and leave them where they are seen",
                  schema_of(std::string(nodes_property) + place_properties, R"(, "nodes")"),
                  method<&NodeCommands::run<move>>);
    _commands.add("node rename", "Rename a node, and the references to it",
                  schema_of(rename_properties, R"(, "node", "name")"),
                  method<&NodeCommands::run<rename_node>>);
}

template <auto Change>
void NodeCommands::run(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "AST107");
    const std::string& path = arguments.at("file").string();
    if (!has_extension(path, ".scene")) {
        fail({.code = "AST101",
              .message = "only a scene has nodes",
              .fix = "Name a .scene file.",
              .origin = {.file = path},
              .status = SCONCE_UNSUPPORTED});
    }
    // An editor that has its project open has imported it.
    if (invocation->lasting == 0 || !has_open_project(context())) {
        open_project_of(context(), *invocation, path);
    }

    const OpenFile file(context(), path, invocation->lasting != 0 ? &_kept : nullptr);
    Rearrangement scene(context(), _captures, file.get(""), path);
    Change(scene, arguments);
    if (invocation->lasting != 0) {
        file.edit(scene.finish());
    } else {
        file.edit_and_save(scene.finish());
        write(invocation->text, fmt::format("Saved {}\n", file.info().path));
    }

    Json result = state_of(file.info());
    Json& nodes = result.set("nodes", Json::array());
    for (const Place& place : scene.results()) {
        nodes.items().emplace_back(pointer_to(place));
    }
    write(invocation->result, result.dump());
}

} // namespace sconce::documents
