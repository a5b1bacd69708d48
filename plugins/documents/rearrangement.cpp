#include "rearrangement.hpp"

#include "kinds.hpp"

#include <sconce/cpp/pose_values.hpp>

#include <fmt/core.h>

#include <set>

namespace sconce::documents {
namespace {

std::span<const Json> items_of(const Json& value, std::string_view key) {
    const Json* list = value.find(key, Json::Type::array);
    return list != nullptr ? list->items() : std::span<const Json>();
}

std::span<const Json> components_of(const Json& node) {
    const Json* all = node.find("components", Json::Type::object);
    return all != nullptr ? all->members() : std::span<const Json>();
}

bool any_has(std::span<const Json> nodes, std::string_view component) {
    return std::any_of(nodes.begin(), nodes.end(), [&](const Json& node) {
        const Json* all = node.find("components", Json::Type::object);
        return (all != nullptr && all->find(component) != nullptr) ||
               any_has(items_of(node, "children"), component);
    });
}

void drop_ids(Json& node) {
    if (node.is(Json::Type::object)) {
        node.erase("id");
    }
    if (!items_of(node, "children").empty()) {
        for (Json& child : node.find("children")->items()) {
            drop_ids(child);
        }
    }
}

/// In the file's order.
std::vector<Place> topmost(std::vector<Place> places) {
    std::sort(places.begin(), places.end());
    std::vector<Place> tops;
    for (Place& place : places) {
        if (tops.empty() || !is_within(place, tops.back())) {
            tops.push_back(std::move(place));
        }
    }
    return tops;
}

Place parent_of(const Place& place) {
    return {place.begin(), place.end() - 1};
}

/// Whether `place` is, or lies below, `sibling` or a later child of its parent.
bool is_from(const Place& place, const Place& sibling) {
    const size_t depth = sibling.size() - 1;
    return place.size() > depth && place[depth] >= sibling[depth] &&
           std::equal(sibling.begin(), sibling.end() - 1, place.begin());
}

void carry(Place& place, const Place& from, const Place& to) {
    if (is_within(place, from)) {
        place.erase(place.begin(), place.begin() + std::ssize(from));
        place.insert(place.begin(), to.begin(), to.end());
    }
}

} // namespace

Rearrangement::Rearrangement(Context context, Captures& captures, Json root, std::string file)
    : _context(context), _captures(captures), _root(std::move(root)), _file(std::move(file)) {
    Place place;
    list_links(_root.at("nodes"), place);
    const auto animations = items_of(_root, "animations");
    for (size_t index = 0; index < animations.size(); ++index) {
        note_link({}, {"animations", std::to_string(index), "node"},
                  animations[index].find("node", Json::Type::string));
    }
}

const SceneReading& Rearrangement::before() {
    return _before ? *_before : _before.emplace(_context, _captures, _root, _file);
}

bool Rearrangement::has_component(std::string_view name) const {
    return any_has(items_of(_root, "nodes"), name);
}

void Rearrangement::list_links(const Json& nodes, Place& place) {
    place.push_back(0);
    for (const Json& node : nodes.items()) {
        for (const Json& component : components_of(node)) {
            for (const Json& field :
                 component.is(Json::Type::object) ? component.members() : std::span<const Json>()) {
                const auto type = field_type(_context, component.key(), field.key());
                if (type == SCONCE_FIELD_NODE) {
                    note_link(place, {"components", component.key(), field.key()}, &field);
                } else if (type == SCONCE_FIELD_PART) {
                    note_link(place, {"components", component.key(), field.key(), "node"},
                              field.find("node", Json::Type::string));
                }
            }
        }
        if (const Json* children = node.find("children", Json::Type::array)) {
            list_links(*children, place);
        }
        ++place.back();
    }
    place.pop_back();
}

void Rearrangement::note_link(const Place& holder, Pointer inside, const Json* value) {
    if (value != nullptr && value->is(Json::Type::string) && !value->string().empty()) {
        if (std::optional<Referent> target = before().find(value->string())) {
            _links.push_back({holder, std::move(inside), value->string(), std::move(*target)});
        }
    }
}

template <class Visit>
void Rearrangement::each_place(const Visit& visit) {
    for (Link& link : _links) {
        visit(link.holder);
        visit(link.target.place);
    }
    std::for_each(_pending.begin(), _pending.end(), visit);
    std::for_each(_results.begin(), _results.end(), visit);
}

Json& Rearrangement::node_at(const Place& place) {
    return place.empty() ? _root : children_of(parent_of(place)).at(place.back());
}

std::vector<Json>& Rearrangement::children_of(const Place& parent) {
    const char* key = parent.empty() ? "nodes" : "children";
    if (node_at(parent).find(key) == nullptr) {
        set(parent, key, Json::array());
    }
    return node_at(parent).find(key)->items();
}

void Rearrangement::set(const Place& place, const std::string& key, const Json& value) {
    node_at(place).set(key, value);
    _edits.push_back({.pointer = pointer_to(place) + '/' + key, .value = value.dump()});
}

void Rearrangement::insert(const Place& place, Json node) {
    std::vector<Json>& siblings = children_of(parent_of(place));
    _edits.push_back({SCONCE_EDIT_ADD, pointer_to(place), node.dump()});
    siblings.insert(siblings.begin() + static_cast<ptrdiff_t>(place.back()), std::move(node));
    each_place([&](Place& other) {
        if (is_from(other, place)) {
            ++other[place.size() - 1];
        }
    });
}

void Rearrangement::take_out(const Place& place) {
    std::vector<Json>& siblings = children_of(parent_of(place));
    siblings.erase(siblings.begin() + static_cast<ptrdiff_t>(place.back()));
    _edits.push_back({SCONCE_EDIT_REMOVE, pointer_to(place)});
    each_place([&](Place& other) {
        if (is_from(other, place) && !is_within(other, place)) {
            --other[place.size() - 1];
        }
    });
}

std::string Rearrangement::free_name(const Place& parent, std::string name) {
    std::set<std::string_view> taken;
    for (const Json& sibling : children_of(parent)) {
        if (const Json* other = sibling.find("name", Json::Type::string)) {
            taken.insert(other->string());
        }
    }

    // "Lamp 2" is followed by "Lamp 3".
    const size_t last = name.find_last_not_of("0123456789");
    const bool numbered = last != std::string::npos && last + 1 < name.size() && name[last] == ' ';
    const std::string stem = numbered ? name.substr(0, last) : name;
    for (size_t number = 2; taken.contains(name); ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

void Rearrangement::add(Json node, const Place& parent, size_t index) {
    if (const Json* name = node.find("name", Json::Type::string)) {
        node.set("name", free_name(parent, name->string()));
    }
    Place place = parent;
    place.push_back(std::min(index, children_of(parent).size()));
    insert(place, std::move(node));
    _results.push_back(std::move(place));
}

void Rearrangement::copy_links(const Place& from, const Place& to) {
    for (Link link : std::vector(_links)) {
        if (link.holder.empty() && is_within(link.target.place, from)) {
            std::vector<Json>& animations = _root.find("animations")->items();
            Json copy = animations[std::stoul(link.inside[1])];
            link.inside[1] = std::to_string(animations.size());
            _edits.push_back({SCONCE_EDIT_ADD, "/animations/-", copy.dump()});
            animations.push_back(std::move(copy));
        } else if (!is_within(link.holder, from)) {
            continue;
        }
        carry(link.holder, from, to);
        carry(link.target.place, from, to);
        _links.push_back(std::move(link));
    }
}

void Rearrangement::duplicate(std::vector<Place> places) {
    // From the last on, each edit leaves the places of those to come alone.
    for (places = topmost(std::move(places)); !places.empty(); places.pop_back()) {
        const Place& place = places.back();
        Json copy = node_at(place);
        drop_ids(copy);
        add(std::move(copy), parent_of(place), place.back() + 1);
        copy_links(place, _results.back());
    }
    std::reverse(_results.begin(), _results.end());
}

void Rearrangement::drop_links_of(const std::vector<Place>& places) {
    const auto goes = [&](const Place& place) {
        const auto after = std::upper_bound(places.begin(), places.end(), place);
        return after != places.begin() && is_within(place, *std::prev(after));
    };

    size_t dropped = 0;
    std::vector<Link> kept;
    for (Link& link : _links) {
        if (link.holder.empty()) {
            const size_t index = std::stoul(link.inside[1]) - dropped;
            link.inside[1] = std::to_string(index);
            if (goes(link.target.place)) {
                std::vector<Json>& animations = _root.find("animations")->items();
                animations.erase(animations.begin() + static_cast<ptrdiff_t>(index));
                _edits.push_back({SCONCE_EDIT_REMOVE, "/animations/" + link.inside[1]});
                ++dropped;
                continue;
            }
        } else if (goes(link.holder)) {
            continue;
        } else if (goes(link.target.place)) {
            const Json* name = node_at(link.holder).find("name", Json::Type::string);
            const std::string holder = name != nullptr ? name->string() : pointer_to(link.holder);
            fail({.code = "AST110",
                  .message = fmt::format("'{}' is not removed, because {}.{} of '{}' refers to it",
                                         link.text, link.inside[1], link.inside[2], holder),
                  .fix = "Change that field first, or remove both nodes.",
                  .origin = {.file = _file}});
        }
        kept.push_back(std::move(link));
    }
    _links = std::move(kept);
}

void Rearrangement::remove(std::vector<Place> places) {
    places = topmost(std::move(places));
    drop_links_of(places);
    std::for_each(places.rbegin(), places.rend(), [&](const Place& place) { take_out(place); });
}

void Rearrangement::move(std::vector<Place> places, const Place& parent, size_t index) {
    places = topmost(std::move(places));
    for (const Place& place : places) {
        if (is_within(parent, place)) {
            fail({.code = "AST110",
                  .message = "a node cannot be moved below itself",
                  .fix = "Choose a parent outside the nodes that move.",
                  .origin = {.file = _file}});
        }
    }

    std::vector<Json> changes;
    changes.reserve(places.size());
    for (const Place& place : places) {
        changes.push_back(
            pose_changes(before().pose_of(place), before().pose_below(place, parent)));
    }

    // The last of those that wait is the gap that they go into.
    _pending = places;
    _pending.push_back(parent);
    _pending.back().push_back(std::min(index, children_of(parent).size()));
    for (size_t turn = 0; turn < changes.size(); ++turn) {
        Json node = node_at(_pending[turn]);
        for (const Json& change : changes[turn].members()) {
            node.set(change.key(), change);
        }

        const Place to = _pending.back();
        insert(to, std::move(node));
        const Place from = _pending[turn];
        const Place gap = _pending.back();
        each_place([&](Place& place) { carry(place, from, to); });
        _pending.back() = gap;
        _results.push_back(to);
        take_out(from);
    }
}

void Rearrangement::rename(const Place& place, const std::string& name) {
    set(place, "name", name);
    _results.push_back(place);
}

void Rearrangement::mend_links() {
    const SceneReading after(_context, _captures, _root, _file);
    for (const Link& link : _links) {
        if (after.find(link.text) == link.target) {
            continue;
        }

        std::string reference = after.reference_to(link.target);
        if (const Json* id = node_at(link.target.place).find("id", Json::Type::string);
            reference.empty() && id != nullptr) {
            reference = id->string();
        } else if (reference.empty()) {
            do {
                reference = fmt::format("node-{}", ++_ids_made);
            } while (after.find(reference));
            set(link.target.place, "id", reference);
        }
        _edits.push_back({.pointer = pointer_to(link.holder) + pointer_text(link.inside),
                          .value = Json(reference).dump()});
    }
}

std::vector<Edit> Rearrangement::finish() {
    if (!_links.empty()) {
        mend_links();
    }
    return std::move(_edits);
}

} // namespace sconce::documents
