#include "entries.hpp"

#include "object_text.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

using Fault = Entry::Fault;

/// Gives a written value the type that it names, or else `usual`, which may be none.
std::optional<Problem> read_written(Entry& entry, uint32_t usual) {
    if (!entry.written) {
        return std::nullopt;
    }
    const uint32_t named = written_type(*entry.written);
    const uint32_t type = named != no_type ? named : usual;

    try {
        if (type != no_type) {
            entry.value = read_value(*entry.written, type);
            entry.written = nullptr;
        }
    } catch (Error& error) {
        error.problem().code = "SCN013";
        error.problem().fix = fmt::format(R"(Write a value of the type '{}' for '{}'.)",
                                          value_type_names[type], entry.name);
        return error.problem();
    }
    return std::nullopt;
}

/// A material that did not load has been reported, but a call must still say why it fails.
bool is_news(Fault before, Fault now, Occasion occasion) {
    return now != Fault::none && now != before &&
           (now != Fault::no_material || occasion == Occasion::call);
}

std::string kept_text(const Entry& entry) {
    return entry.value ? write_value(*entry.value).dump() : entry.written->dump();
}

} // namespace

void Recipient::add(const Scene& scene, const Resource* material) {
    if (material != nullptr && material->status != SCONCE_OK) {
        failed = true;
    } else if (material != nullptr) {
        layouts.push_back(&scene.resources->layout(*material, scene.materials_revision));
    }
}

const Parameter* Recipient::find(std::string_view name) const {
    const Parameter* found = nullptr;
    for (const Layout* layout : layouts) {
        const Parameter* parameter = find_parameter(*layout, name);
        if (parameter != nullptr && parameter->instance != SCONCE_NOT_INSTANCE) {
            return parameter;
        }
        found = found != nullptr ? found : parameter;
    }
    return found;
}

Fault Recipient::judge(std::string_view name) const {
    const Parameter* parameter = find(name);
    if (parameter == nullptr) {
        return failed ? Fault::no_material : Fault::absent;
    }
    const bool shared =
        parameter->type == no_type || (per_node && parameter->instance == SCONCE_NOT_INSTANCE);
    return shared ? Fault::shared : Fault::none;
}

Problem Recipient::explain(Fault fault, std::string_view name) const {
    const Parameter* parameter = find(name);
    if (fault == Fault::too_many) {
        return {.code = "SCN015",
                .message = fmt::format("'{}' would be a ninth override, and a node holds {}", name,
                                       SCONCE_MAX_OVERRIDES),
                .status = SCONCE_TOO_LARGE};
    }
    if (fault == Fault::retyped) {
        return {.code = "SCN012",
                .message = fmt::format("the value for '{}' is not of the parameter's type, '{}'",
                                       name, value_type_names[parameter->type]),
                .fix = "Write a value of that type, or change the parameter back.",
                .severity = SCONCE_WARNING};
    }
    if (fault == Fault::shared) {
        const bool texture = parameter->type == no_type;
        return {.code = "SCN014",
                .message = fmt::format("'{}' {}, so only a material can set it", name,
                                       texture ? "is a texture" : "is not an @instance parameter"),
                .fix = texture ? "Set it among the material's \"parameters\"." : ""};
    }

    std::vector<std::string_view> names;
    for (const Layout* layout : layouts) {
        for (const Parameter& each : *layout) {
            if (judge(each.name) == Fault::none) {
                names.emplace_back(each.name);
            }
        }
    }
    return {.code = "SCN012",
            .message = fault == Fault::no_material
                           ? fmt::format("'{}' is unknown, since the material did not load", name)
                           : fmt::format("the {} has no parameter '{}'",
                                         per_node ? "node's material" : "effect", name),
            .fix = names.empty() ? "" : suggest_name(name, names),
            .status = SCONCE_NOT_FOUND,
            .severity = SCONCE_WARNING};
}

const Parameter& Recipient::require(const Node& node, std::string_view name) const {
    if (const Fault fault = judge(name); fault != Fault::none) {
        complain(node, explain(fault, name), node.scene->origin_of(node), Occasion::call);
    }
    return *find(name);
}

Entry* find_entry(Entries& entries, std::string_view name) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.name == name; });
    return found != entries.end() ? &*found : nullptr;
}

Entry entry_from(const Json& member, Occasion occasion) {
    const Origin origin = occasion == Occasion::file ? member.origin() : Origin{};
    return {.name = member.key(),
            .written = std::make_shared<const Json>(member),
            .line = origin.line,
            .column = origin.column};
}

void put_entry(Entries& entries, Entry entry) {
    if (const Entry* old = find_entry(entries, entry.name)) {
        entry.animated = old->animated;
        entries.erase(entries.begin() + (old - entries.data()));
    }
    entries.push_back(std::move(entry));
}

void complain(const Node& node, Problem problem, const Origin& origin, Occasion occasion) {
    problem.origin = origin;
    problem.origin.node = node.path;
    if (occasion == Occasion::call) {
        problem.severity = SCONCE_ERROR;
        fail(std::move(problem));
    }

    // A shader that is being edited drops and retypes parameters all the time.
    if (problem.severity == SCONCE_ERROR || occasion == Occasion::file) {
        node.scene->faults.report(problem);
    }
}

void settle(const Node& node, Entries& entries, const Recipient& recipient, Occasion occasion) {
    uint32_t active = 0;
    for (Entry& entry : entries) {
        Fault fault = recipient.judge(entry.name);
        const Parameter* parameter = fault == Fault::none ? recipient.find(entry.name) : nullptr;
        const uint32_t type = parameter != nullptr ? parameter->type : no_type;
        const std::optional<Problem> misshapen = read_written(entry, type);

        bool usable = fault == Fault::none && entry.value_as(type) != nullptr;
        if (usable && recipient.per_node && active == SCONCE_MAX_OVERRIDES) {
            usable = false;
            fault = Fault::too_many;
        } else if (misshapen) {
            fault = Fault::shape;
        } else if (fault == Fault::none &&
                   (!usable || (entry.value && entry.value->type != type))) {
            fault = Fault::retyped;
        }

        entry.type = usable ? type : no_type;
        entry.number = static_cast<uint8_t>(usable ? active++ : 0);

        if (is_news(std::exchange(entry.fault, fault), fault, occasion)) {
            complain(node, misshapen ? *misshapen : recipient.explain(fault, entry.name),
                     {.file = node.document->file, .line = entry.line, .column = entry.column},
                     occasion);
        }
    }
}

Json plain_value(const sconce_value& value) {
    return write_value(value).members()[0];
}

sconce_value effective_value(const Node& node, Entries& entries, const Recipient& recipient,
                             std::string_view name) {
    if (const Entry* entry = find_entry(entries, name); entry != nullptr && entry->active()) {
        return *entry->value_as(entry->type);
    }
    const Parameter* parameter = recipient.find(name);
    return node.scene->resources->value_of(parameter != nullptr && parameter->type != no_type
                                               ? *parameter
                                               : recipient.require(node, name));
}

std::string entry_text(const Node& node, Entries& entries, const Recipient& recipient,
                       std::string_view name) {
    const Entry* entry = find_entry(entries, name);
    if (entry != nullptr && entry->authored() && recipient.find(name) == nullptr) {
        return kept_text(*entry);
    }
    return plain_value(effective_value(node, entries, recipient, name)).dump();
}

std::string entries_text(const Entries& entries) {
    std::string out = "{";
    for (const Entry& entry : entries) {
        if (entry.authored()) {
            add_member(out, entry.name, kept_text(entry));
        }
    }
    close(out, '}');
    return out;
}

} // namespace sconce::scene
