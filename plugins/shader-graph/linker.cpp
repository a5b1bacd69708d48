#include "linker.hpp"

#include "file.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::shader_graph {

Origin Linker::Entry::origin() const {
    Origin place = node->origin();
    place.node = id();
    return place;
}

void Linker::Entry::refuse(Problem problem) const {
    fail(about_node(std::move(problem), type(), origin()));
}

template <class Step>
bool Linker::attempt(const Step& step) {
    try {
        step();
        return true;
    } catch (const Error& error) {
        if (_faults == nullptr) {
            throw;
        }
        _faults->push_back({error.problem(), {error.problem().origin.node}});
        return false;
    }
}

Linker::Linker(Graph& graph, const Json& file, std::vector<Fault>* faults)
    : _graph(graph), _faults(faults),
      _target(static_cast<uint32_t>(file.at("target").choice(target_names))) {
    for (const Json& node : listed(file, "nodes")) {
        Entry entry{.node = &node, .definition = graph.catalogue().find(node.at("type").string())};
        attempt([&] { note_output(entry); });
        _places.emplace(entry.id(), _entries.size());
        _entries.push_back(std::move(entry));
    }

    for (const Json& edge : listed(file, "edges")) {
        attempt([&] { connect(edge); });
    }
}

void Linker::note_output(const Entry& entry) {
    const auto kind = std::find(output_types.begin(), output_types.end(), entry.type());
    if (kind == output_types.end()) {
        return;
    }

    std::optional<size_t>& output = _outputs[kind - output_types.begin()];
    if (output) {
        entry.refuse(
            {.code = "GRF003",
             .message = fmt::format("node '{}' is this output already", _entries[*output].id()),
             .fix = "Remove one of the two."});
    }
    output = _entries.size();
}

void Linker::connect(const Json& edge) {
    const auto place_of = [&](std::string_view end) {
        const std::string& id = edge.at(end).string();
        const auto found = _places.find(id);
        if (found == _places.end()) {
            Origin origin = edge.at(end).origin();
            origin.node = id;
            fail({.code = "GRF003",
                  .message = fmt::format("there is no node '{}' for the wire from '{}' to '{}'", id,
                                         edge.at("from").string(), edge.at("to").string()),
                  .origin = origin});
        }
        return found->second;
    };
    const auto socket_of = [&](const Entry& entry, std::string_view key, auto names_of) {
        const Json& socket = edge.at(key);
        const std::string_view name = socket.string();
        if (entry.usable()) {
            const std::vector<std::string_view> names = (entry.definition->*names_of)();
            if (std::count(names.begin(), names.end(), name) == 0) {
                entry.refuse({.code = "GRF003",
                              .message = fmt::format("it has no {}put '{}'", key, name),
                              .fix = names.empty() ? "Remove the wire." : suggest_name(name, names),
                              .origin = socket.origin()});
            }
        }
        return name;
    };

    const size_t from = place_of("from");
    Entry& to = _entries[place_of("to")];
    const Link link{from, socket_of(_entries[from], "out", &Definition::output_names)};
    const auto [held, fresh] =
        to.links.emplace(socket_of(to, "in", &Definition::input_names), link);
    if (!fresh) {
        to.refuse(
            {.code = "GRF003",
             .message = fmt::format("the input '{}' has two wires, from '{}' and '{}'", held->first,
                                    _entries[held->second.from].id(), _entries[from].id()),
             .fix = "Remove one of the two.",
             .origin = edge.origin()});
    }
}

Outputs Linker::link() {
    Outputs outputs{.target = _target};
    for (size_t kind = 0; kind < _outputs.size(); ++kind) {
        if (_outputs[kind] && !_entries[*_outputs[kind]].links.empty()) {
            const Entry& output = _entries[*_outputs[kind]];
            const Link& link = output.links.begin()->second;
            build_from(link.from);
            if (!_entries[link.from].failed) {
                attempt([&] {
                    const Index value = value_of(link);
                    _graph.check_output(_target, kind, value, output.origin());
                    outputs.wires[kind] = value;
                });
            }
        }
    }
    return outputs;
}

const Linker::Link* Linker::unbuilt_link(const Entry& entry) const {
    // A type that is unknown may have any number of wires, and is refused before they are followed.
    if (entry.usable()) {
        for (const auto& [input, link] : entry.links) {
            if (!_entries[link.from].built && !_entries[link.from].failed) {
                return &link;
            }
        }
    }
    return nullptr;
}

void Linker::link_rest() {
    for (size_t place = 0; place < _entries.size(); ++place) {
        const Entry& entry = _entries[place];
        if (!entry.usable() || entry.definition->row.role != Role::output) {
            build_from(place);
        }
    }
}

void Linker::build_from(size_t first) {
    std::vector<size_t> path;
    if (!_entries[first].entered) {
        path.push_back(first);
    }

    while (!path.empty()) {
        Entry& entry = _entries[path.back()];
        entry.entered = true;
        const Link* next = unbuilt_link(entry);
        if (next == nullptr) {
            const auto broken = [&](const auto& link) { return _entries[link.second.from].failed; };
            entry.failed = entry.failed ||
                           std::any_of(entry.links.begin(), entry.links.end(), broken) ||
                           !attempt([&] { build(entry); });
            path.pop_back();
        } else if (_entries[next->from].entered) {
            refuse_loop(path, next->from);
        } else {
            path.push_back(next->from);
        }
    }
}

void Linker::build(Entry& entry) {
    std::vector<Wire> inputs;
    if (entry.usable()) {
        for (const Input& input : entry.definition->inputs) {
            const auto link = entry.links.find(input.name);
            inputs.push_back(link != entry.links.end() ? Wire(value_of(link->second)) : Wire());
        }
    }

    if (entry.type() == "split") {
        if (!inputs.front()) {
            entry.refuse({.code = "GRF004", .message = "the input 'value' is not wired"});
        }
        entry.built = inputs.front();
        return;
    }

    const Json none;
    const Json* literals = entry.node->find("params");
    entry.built =
        _graph.add(entry.type(), literals != nullptr ? *literals : none, inputs, entry.origin());
}

Index Linker::value_of(const Link& link) {
    const Entry& entry = _entries[link.from];
    if (entry.type() != "split") {
        return *entry.built;
    }

    const uint32_t lanes = _graph[*entry.built].lanes;
    if (std::string_view("xyzw").find(link.out) >= lanes) {
        entry.refuse({.code = "GRF003",
                      .message = fmt::format("its input is {}, so it has no output '{}'",
                                             type_names[lanes], link.out)});
    }
    return _graph.add("swizzle", Json::object({{"mask", std::string(link.out)}}), {&entry.built, 1},
                      entry.origin());
}

void Linker::refuse_loop(std::span<const size_t> path, size_t again) {
    std::string route = fmt::format("'{}'", _entries[again].id());
    std::vector<std::string> members;
    for (auto step = path.rbegin();; ++step) {
        Entry& member = _entries[*step];
        route += fmt::format(" -> '{}'", member.id());
        members.push_back(member.id());
        member.failed = true;
        if (*step == again) {
            break;
        }
    }

    attempt([&] {
        _entries[again].refuse({.code = "GRF008", .message = "it is part of a loop: " + route});
    });
    _faults->back().nodes = std::move(members);
}

} // namespace sconce::shader_graph
