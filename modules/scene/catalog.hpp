#pragma once

#include "component_type.hpp"

#include <sconce/cpp/context.hpp>

#include <map>
#include <memory>

namespace sconce::scene {

struct System {
    sconce_system table;
    const ComponentType* type = nullptr;
};

/// The components and systems that plugins and the host have contributed.
class Catalog {
public:
    explicit Catalog(Context context) : _context(context) {}

    /// Catches up with the registry. Allocates nothing where that has not changed.
    void refresh();

    /// Null for an unknown name. Of two with one name, the later wins. A type lasts as long as
    /// the catalog.
    [[nodiscard]] const ComponentType* find(std::string_view name) const;
    [[nodiscard]] std::vector<std::string_view> names() const;

    /// Those whose component is known, in the order of contribution.
    [[nodiscard]] const std::vector<System>& systems() const { return _systems; }
    /// Grows whenever the contributions change.
    [[nodiscard]] uint32_t revision() const { return _revision; }

private:
    Context _context;
    std::vector<const void*> _component_tables;
    std::vector<const void*> _system_tables;
    std::map<const void*, std::unique_ptr<ComponentType>> _by_table; ///< Null for a faulty one.
    std::map<std::string_view, const ComponentType*> _by_name;
    std::vector<System> _systems;
    uint32_t _revision = 0;
};

} // namespace sconce::scene
