#include "catalog.hpp"

namespace sconce::scene {
namespace {

/// Makes `tables` list the contributions of a kind, and says whether that changed it.
bool follow(Context context, sconce_interface kind, std::vector<const void*>& tables) {
    bool changed = false;
    size_t count = 0;
    for (; const void* table = sconce_contribution(context.get(), kind, count); ++count) {
        if (count == tables.size() || tables[count] != table) {
            tables.resize(count);
            tables.push_back(table);
            changed = true;
        }
    }

    changed = changed || count != tables.size();
    tables.resize(count);
    return changed;
}

std::unique_ptr<ComponentType> type_of(Context context, const sconce_component& table) {
    auto type = std::make_unique<ComponentType>(table);
    context.each<sconce_component_list>([&](const sconce_component_list& list) {
        if (list.component != nullptr && list.component == type->name) {
            type->make_list(list);
        }
    });
    return type;
}

} // namespace

void Catalog::refresh() {
    const bool new_components = follow(_context, sconce_component_interface(), _component_tables);
    const bool new_systems = follow(_context, sconce_system_interface(), _system_tables);
    if (!new_components && !new_systems) {
        return;
    }
    ++_revision;

    _by_name.clear();
    size_t index = 0;
    _context.each<sconce_component>([&](const sconce_component& table) {
        const auto [entry, unseen] = _by_table.try_emplace(_component_tables.at(index++));
        std::unique_ptr<ComponentType>& type = entry->second;
        if (unseen) {
            _context.guard([&] { type = type_of(_context, table); });
        }
        if (type) {
            _by_name[type->name] = type.get();
        }
    });

    _systems.clear();
    _context.each<sconce_system>([&](const sconce_system& table) {
        if (const auto* type = table.component != nullptr ? find(table.component) : nullptr) {
            _systems.push_back({table, type});
        }
    });
}

const ComponentType* Catalog::find(std::string_view name) const {
    const auto found = _by_name.find(name);
    return found != _by_name.end() ? found->second : nullptr;
}

std::vector<std::string_view> Catalog::names() const {
    std::vector<std::string_view> names;
    names.reserve(_by_name.size());
    for (const auto& [name, type] : _by_name) {
        names.push_back(name);
    }
    return names;
}

} // namespace sconce::scene
