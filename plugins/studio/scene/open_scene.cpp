#include "scene/open_scene.hpp"

#include "scene/keys.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/node_data.h>

#include <fmt/core.h>

namespace sconce::studio::scene {
namespace {

std::string component_of(const std::string& property) {
    return property.substr(0, property.find('.'));
}

/// From a node to one of its properties.
std::string pointer_of(std::string_view property) {
    for (const char* own :
         {"position", "rotation", "scale", "layers", "enabled", "sortY", "instance"}) {
        if (property == own) {
            return fmt::format("/{}", own);
        }
    }
    const size_t stop = property.find('.');
    return "/components" + pointer_step(property.substr(0, stop)) +
           (stop != std::string_view::npos ? pointer_step(property.substr(stop + 1)) : "");
}

} // namespace

OpenScene::OpenScene(Session& session, const std::string& path, EnvironmentChoice& environment)
    : _session(session), _path(path), _document(session.documents().open(path)),
      _environment(environment), _scenes(session.context().require<sconce_scenes>()),
      _trees(session.context().require<sconce_scene_trees>()),
      _document_revision(_document.revision()), _reloads(session.reloads()) {
    load();
}

OpenScene::~OpenScene() {
    _session.problems().replace("preview of " + _path, {});
}

void OpenScene::load() {
    // A project answers for a file that cannot be read with its last good import.
    if (_scene && _document.json() == nullptr) {
        _broken = true;
        return;
    }

    Owned<sconce_scene> loaded;
    _broken = _session.context().guard([&] {
        loaded = own(_scenes, _scenes.load, _scenes.destroy, _path.c_str());
    }) != SCONCE_OK ||
              _document.json() == nullptr;
    if (loaded) {
        _scene = std::move(loaded);
        settle(true);
    }
}

bool OpenScene::settle(bool anew) {
    sconce_node first{};
    uint64_t revision = 0;
    check(_trees.settle(_trees.self, _scene, &first, &revision));
    if (std::exchange(_tree_revision, revision) == revision && !anew) {
        return false;
    }

    const Outline before = std::exchange(_outline, Outline(_trees, first));
    _work += _outline.rows().size();
    ++_revision;
    ++_changes;
    list_animations();
    follow_environment(before);

    // The session's selection may already be that of the edit which brought this about.
    const std::vector<sconce_node> selected = std::exchange(_selected, {});
    if (!_pointers.empty() && _session.selection() == Selection{_path, _pointers}) {
        select(_outline.successors(before, selected));
    } else {
        _pointers.clear();
        _chosen.clear();
    }
    return true;
}

void OpenScene::list_animations() {
    _animations.clear();
    const Json* file = _document.json();
    const Json* list = file != nullptr ? file->find("animations", Json::Type::array) : nullptr;
    for (size_t index = 0; list != nullptr && index < list->items().size(); ++index) {
        const Json& animation = list->items()[index];
        const Json* name = animation.find("node", Json::Type::string);
        if (sconce_node node{};
            name != nullptr && animation.find("property", Json::Type::string) != nullptr &&
            animation.find("keys", Json::Type::array) != nullptr &&
            _trees.find(_trees.self, _scene, name->string().c_str(), &node) == SCONCE_OK) {
            _animations[node.id][index] = animation;
        }
    }
}

const std::map<size_t, Json>& OpenScene::animations(sconce_node node) const {
    static const std::map<size_t, Json> none;
    const auto found = _animations.find(node.id);
    return found != _animations.end() ? found->second : none;
}

const std::pair<const size_t, Json>* OpenScene::keyed(sconce_node node,
                                                      std::string_view property) const {
    for (const auto& entry : animations(node)) {
        if (entry.second.at("property").string() == property) {
            return &entry;
        }
    }
    return nullptr;
}

void OpenScene::update() {
    _work = 0;
    // An edit that was made earlier in this frame is reloaded before the next.
    _awaits_reload = !_awaits_reload && _document_revision != _document.revision() &&
                     _reloads == _session.reloads();
    if (_awaits_reload) {
        _session.request_frame();
        return;
    }

    const bool edited =
        std::exchange(_document_revision, _document.revision()) != _document.revision();
    const bool reloaded = std::exchange(_reloads, _session.reloads()) != _session.reloads();
    if (edited || reloaded) {
        ++_changes;
        // A reload keeps the last good scene, but edits must go by the text as it is.
        if (_scene && settle(false)) {
            _broken = _broken && _document.json() == nullptr;
            _pending.clear();
            _originals.clear();
        } else if (edited) {
            _pending.clear();
            _originals.clear();
            load();
        }
    }
    follow_selection();
}

sconce_node_info OpenScene::info(sconce_node node) const {
    ++_work;
    sconce_node_info info{.name = "", .path = "", .file = ""};
    _trees.describe(_trees.self, node, &info);
    return info;
}

Json OpenScene::get(sconce_node node, const std::string& property) const {
    ++_work;
    std::string text;
    const Outcome got = _session.attempt(
        [&] { check(_scenes.get(_scenes.self, node, property.c_str(), append_to(text))); });
    return got ? Json::parse(text, {}, "SCN002") : Json();
}

bool OpenScene::read_bytes(sconce_node node, const char* component, const char* field, void* out,
                           size_t size) const {
    ++_work;
    const auto& data = _session.context().require<sconce_node_data>();
    return data.read(data.self, node, component, field, out, size) == SCONCE_OK;
}

std::string OpenScene::pointer(sconce_node node) const {
    const size_t row = _outline.row_of(node);
    return row != Outline::none ? _outline.pointer(row) : "";
}

sconce_node OpenScene::node_at(std::string_view pointer) const {
    const size_t inside = pointer.find(instance_token);
    sconce_node node{};
    if (!_scene ||
        _trees.node_at(_trees.self, _scene, std::string(pointer.substr(0, inside)).c_str(),
                       &node) != SCONCE_OK ||
        inside == std::string_view::npos) {
        return node;
    }
    const size_t own = _outline.row_of(node);
    const size_t row =
        own + std::stoul(std::string(pointer.substr(inside + instance_token.size())));
    return row < _outline[own].end ? _outline[row].node : node;
}

void OpenScene::follow_selection() {
    const Selection& selection = _session.selection();
    const bool ours = selection.asset == _path;
    if (ours ? selection.nodes == _pointers : _pointers.empty()) {
        return;
    }

    _pointers = ours ? selection.nodes : std::vector<std::string>();
    _selected.clear();
    _chosen.clear();
    for (const std::string& pointer : _pointers) {
        if (const sconce_node node = node_at(pointer);
            node.id != 0 && _chosen.insert(node.id).second) {
            _selected.push_back(node);
        }
    }
}

void OpenScene::select(const std::vector<sconce_node>& nodes) {
    _selected.clear();
    _chosen.clear();
    _pointers.clear();
    for (const sconce_node node : nodes) {
        if (_outline.row_of(node) != Outline::none && _chosen.insert(node.id).second) {
            _selected.push_back(node);
            _pointers.push_back(pointer(node));
        }
    }
    _session.select({_path, _pointers});
}

void OpenScene::toggle(sconce_node node) {
    std::vector<sconce_node> nodes = _selected;
    if (std::erase_if(nodes, [&](sconce_node each) { return each.id == node.id; }) == 0) {
        nodes.push_back(node);
    }
    select(nodes);
}

std::vector<sconce_node> OpenScene::selected_tops() const {
    std::vector<sconce_node> tops;
    for (const sconce_node node : _selected) {
        const Outline::Row& row = _outline[_outline.row_of(node)];
        size_t above = row.parent;
        while (above != Outline::none && !is_selected(_outline[above].node)) {
            above = _outline[above].parent;
        }
        if (above == Outline::none && !row.instanced()) {
            tops.push_back(node);
        }
    }
    return tops;
}

Json OpenScene::selection_arguments() const {
    Json nodes = Json::array();
    for (const sconce_node node : selected_tops()) {
        nodes.items().emplace_back(pointer(node));
    }
    return Json::object({{"nodes", std::move(nodes)}});
}

bool OpenScene::takes_edits() const {
    return !_broken && _document_revision == _document.revision();
}

void OpenScene::propose(sconce_node node, const std::string& property, std::optional<Json> value) {
    const size_t row = _outline.row_of(node);
    if (row != Outline::none && !_outline[row].instanced()) {
        _pending[{row, property}] = std::move(value);
    }
}

bool OpenScene::show(sconce_node node, const std::string& property, const Json& value) {
    return static_cast<bool>(_session.attempt([&] {
        check(_trees.preview(_trees.self, node, property.c_str(), value.dump().c_str(),
                             append_to(_refusal)));
    }));
}

bool OpenScene::show_keys(size_t row, Json animation, const Json& value) {
    const std::string property = animation.at("property").string();
    const std::optional<Json> keys = carried_keys(property, animation.at("keys"), value);
    if (!keys) {
        _refusal =
            fmt::format("{} follows its keys, which the Inspector has under Animations", property);
        return false;
    }

    animation.erase("node");
    _originals.try_emplace({row, "animations." + property}, animation);
    animation.set("keys", *keys);
    return show(_outline[row].node, "animations", animation);
}

bool OpenScene::preview(sconce_node node, const std::string& property, const Json& value) {
    const size_t row = _outline.row_of(node);
    if (row == Outline::none || _outline[row].instanced() || !takes_edits()) {
        return false;
    }

    _refusal.clear();
    const auto* animation = keyed(node, property);
    if (const Key whole{row, component_of(property)};
        animation == nullptr && !_originals.contains(whole)) {
        _originals.emplace(whole, get(node, whole.second));
    }
    if (!(animation != nullptr ? show_keys(row, animation->second, value)
                               : show(node, property, value))) {
        return false;
    }
    propose(node, property, value);
    ++_changes;
    _session.request_frame();
    return true;
}

void OpenScene::commit() {
    std::vector<Edit> edits;
    edits.reserve(_pending.size());
    for (const auto& [key, value] : _pending) {
        const auto& [row, property] = key;
        edits.push_back(
            {value ? uint32_t{SCONCE_EDIT_SET} : uint32_t{SCONCE_EDIT_REMOVE},
             property.starts_with('/') ? property : _outline.pointer(row) + pointer_of(property),
             value.value_or(Json())});

        const auto* animation = value ? keyed(_outline[row].node, property) : nullptr;
        if (auto keys = animation != nullptr
                            ? carried_keys(property, animation->second.at("keys"), *value)
                            : std::nullopt) {
            edits.push_back({.pointer = fmt::format("/animations/{}/keys", animation->first),
                             .value = std::move(*keys)});
        }
    }
    if (!edits.empty() && takes_edits() && _document.edit(edits) && !takes_edits()) {
        _originals.clear();
    }
    cancel();
}

void OpenScene::cancel() {
    const std::map<Key, Json> originals = std::exchange(_originals, {});
    for (const auto& [key, value] : originals) {
        show(_outline[key.first].node, component_of(key.second), value);
    }
    _pending.clear();
    _refusal.clear();
    if (!originals.empty()) {
        ++_changes;
        settle(false);
        _session.request_frame();
    }
}

Outcome OpenScene::run(std::string_view verb, Json arguments) {
    if (!takes_edits()) {
        return {.ok = false};
    }
    cancel();
    arguments.set("file", _path);
    Outcome outcome = _session.run_command(fmt::format("node {}", verb), std::move(arguments));
    if (outcome) {
        Selection selection{_path};
        for (const Json& pointer : outcome.result.at("nodes").items()) {
            selection.nodes.push_back(pointer.string());
        }
        _pointers = {""};
        _session.select(std::move(selection));
    }
    return outcome;
}

void OpenScene::preview_environment(sconce_node node, std::string component) {
    _environment = {node.id != 0 ? std::move(component) : "", info(node).path, node};
    ++_changes;
    follow_environment(_outline);
    _session.request_frame();
}

void OpenScene::follow_environment(const Outline& before) {
    std::vector<Problem> problems;
    if (!_environment.component.empty()) {
        const auto serves = [&](sconce_node node) {
            sconce_node camera{};
            return node.id != 0 && info(node).matrix != nullptr &&
                   read(node, _environment.component.c_str(), "camera", camera);
        };

        sconce_node node = _outline.successors(before, {_environment.node}).front();
        for (const Outline::Row& row : _outline.rows()) {
            if (node.id == 0 && row.has(Role::environment) &&
                info(row.node).path == _environment.path) {
                node = row.node;
            }
        }

        _environment.node = serves(node) ? node : sconce_node{};
        _environment.path = node.id != 0 ? info(node).path : _environment.path;
        if (_environment.node.id == 0) {
            problems.push_back(
                {.code = "LGT003",
                 .message = fmt::format("the environment that the scene view previews, on '{}', is "
                                        "gone, disabled or in error",
                                        _environment.path),
                 .fix = "Bring it back, preview another, or end the preview in the scene view.",
                 .origin = {.file = _path}});
        }
    }
    _session.problems().replace("preview of " + _path, std::move(problems));
}

} // namespace sconce::studio::scene
