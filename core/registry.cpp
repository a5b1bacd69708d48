#include "registry.hpp"

#include "manifest.hpp"

#include <algorithm>

namespace sconce::core {

size_t Registry::shelf_index(Kind kind, sconce_interface identity) const {
    const auto found = std::find_if(_shelves.begin(), _shelves.end(), [&](const Shelf& shelf) {
        return shelf.kind == kind && shelf.major == identity.major && shelf.name == identity.name;
    });
    return static_cast<size_t>(found - _shelves.begin());
}

void Registry::add(Kind kind, sconce_interface identity, Entry entry) {
    const std::lock_guard lock(_mutex);
    const size_t index = shelf_index(kind, identity);
    if (index == _shelves.size()) {
        _shelves.push_back({kind, identity.name, identity.major, {}});
    }
    _shelves[index].entries.push_back(entry);
}

void Registry::remove_all_of(const Manifest& owner) {
    const std::lock_guard lock(_mutex);
    for (Shelf& shelf : _shelves) {
        std::erase_if(shelf.entries, [&](const Entry& entry) { return entry.owner == &owner; });
    }
}

Registry::Entry Registry::find(Kind kind, sconce_interface identity, size_t index) const {
    const std::lock_guard lock(_mutex);
    const size_t shelf = shelf_index(kind, identity);
    const bool found = shelf < _shelves.size() && index < _shelves[shelf].entries.size();
    return found ? _shelves[shelf].entries[index] : Entry{};
}

const Manifest* Registry::provider_of(std::string_view service) const {
    const std::lock_guard lock(_mutex);
    for (const Shelf& shelf : _shelves) {
        if (shelf.kind == Kind::service && !shelf.entries.empty() &&
            service_text({shelf.name.c_str(), shelf.major, 0}) == service) {
            return shelf.entries.front().owner;
        }
    }
    return nullptr;
}

} // namespace sconce::core
