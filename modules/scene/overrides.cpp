#include "overrides.hpp"

#include <sconce/cpp/values.hpp>

namespace sconce::scene {
namespace {

/// Null for none.
const Resource* material_of(const Component& component) {
    for (const Setting& setting : component.settings) {
        if (setting.field != nullptr && setting.field == component.type->material) {
            return setting.resource.get();
        }
    }
    return nullptr;
}

/// For each item of a list, and for the material that stands in where it has none.
void add_listed(const Scene& scene, const Component& component, Recipient& recipient) {
    for (const Setting& setting : component.settings) {
        if (setting.field == component.type->material && setting.items) {
            for (const auto& item :
                 static_cast<const MaterialList*>(setting.items.get())->resources) {
                recipient.add(scene, item.get());
            }
        }
    }
    recipient.add(scene, component.usual_material.get());
}

void pack(Node& node, Component& component) {
    component.overrides.clear();
    component.override_offsets = {};
    const Resource* material = material_of(component);
    if (material == nullptr || material->status != SCONCE_OK) {
        return;
    }

    const Scene& scene = *node.scene;
    const Layout& layout = scene.resources->layout(*material, scene.materials_revision);
    std::array<const Entry*, SCONCE_MAX_INSTANCE_PARAMETERS> by_number{};
    for (const Entry& entry : node.overrides) {
        const Parameter* parameter = entry.active() ? find_parameter(layout, entry.name) : nullptr;
        if (parameter != nullptr && parameter->type == entry.type &&
            parameter->instance < by_number.size()) {
            by_number[parameter->instance] = &entry;
        }
    }

    std::array<uint32_t, 1 + size_t{4} * SCONCE_MAX_OVERRIDES> words{};
    size_t count = 1;
    for (size_t number = 0; number < by_number.size(); ++number) {
        if (const Entry* entry = by_number[number]) {
            words[0] |= 1U << number;
            component.override_offsets[entry->number] = static_cast<uint8_t>(count);
            write_words(*entry->value_as(entry->type), std::span(words).subspan(count));
            count += value_lanes(entry->type);
        }
    }
    if (words[0] != 0) {
        component.overrides.assign(words.begin(), words.begin() + count);
    }
}

/// Keeps the entry only where it is animated.
void forget_authored(Entry& entry) {
    entry.value.reset();
    entry.written = nullptr;
}

void drop_empty(Entries& entries) {
    std::erase_if(entries, [](const Entry& entry) { return !entry.authored() && !entry.animated; });
}

} // namespace

Recipient override_recipient(const Node& node) {
    Recipient recipient{.per_node = true};
    for (const Component& component : node.components) {
        recipient.add(*node.scene, material_of(component));
        if (component.type != nullptr && component.type->lists_materials()) {
            add_listed(*node.scene, component, recipient);
        }
    }
    return recipient;
}

void settle_overrides(Node& node, Occasion occasion) {
    const bool was_packed =
        std::any_of(node.components.begin(), node.components.end(),
                    [](const Component& component) { return !component.overrides.empty(); });
    node.scene->draw_list.touch(node);
    if (node.overrides.empty() && !was_packed) {
        return;
    }

    settle(node, node.overrides, override_recipient(node), occasion);
    for (Component& component : node.components) {
        pack(node, component);
    }
}

void repack_override(Node& node, const Entry& entry) {
    for (Component& component : node.components) {
        if (const size_t offset = component.override_offsets[entry.number]; offset != 0) {
            write_words(*entry.value_as(entry.type),
                        std::span(component.overrides).subspan(offset));
        }
    }
}

void read_overrides(Node& node, const Json& object, Occasion occasion) {
    Entries entries;
    entries.reserve(object.members().size());
    for (const Json& member : object.members()) {
        entries.push_back(entry_from(member, occasion));
    }

    // What is animated counts toward the limit.
    for (Entry old : node.overrides) {
        if (old.animated && old.active() && find_entry(entries, old.name) == nullptr) {
            forget_authored(old);
            old.fault = Entry::Fault::none;
            entries.insert(entries.begin(), std::move(old));
        }
    }

    settle(node, entries, override_recipient(node), occasion);
    node.overrides = std::move(entries);
}

void add_override(Node& node, Entry entry) {
    Entries entries = node.overrides;
    put_entry(entries, std::move(entry));
    settle(node, entries, override_recipient(node), Occasion::call);
    node.overrides = std::move(entries);
}

bool reset_override(Node& node, std::string_view name) {
    Entry* entry = find_entry(node.overrides, name);
    if (entry == nullptr || !entry->authored()) {
        return false;
    }
    forget_authored(*entry);
    drop_empty(node.overrides);
    return true;
}

bool change_override(Node& node, std::string_view name, const sconce_value& value) {
    Entry* entry = find_entry(node.overrides, name);
    if (entry == nullptr || !entry->active() || entry->type != value.type) {
        return false;
    }

    entry->value = value;
    entry->written = nullptr;
    entry->fault = Entry::Fault::none;
    repack_override(node, *entry);
    return true;
}

} // namespace sconce::scene
