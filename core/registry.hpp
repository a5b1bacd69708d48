#pragma once

#include <sconce/base.h>

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace sconce::core {

struct Manifest;

/// The tables that plugins have registered. Any thread may look one up, and that allocates nothing.
class Registry {
public:
    enum class Kind : uint8_t { service, contribution };

    struct Entry {
        const void* table = nullptr;
        const Manifest* owner = nullptr; ///< Null for the core and the host.
    };

    void add(Kind kind, sconce_interface identity, Entry entry);
    void remove_all_of(const Manifest& owner);

    /// The entry at `index` among those of that name and major version; its table is null past
    /// the last.
    [[nodiscard]] Entry find(Kind kind, sconce_interface identity, size_t index = 0) const;

    /// Who provides "sconce.gpu@1", or null.
    [[nodiscard]] const Manifest* provider_of(std::string_view service) const;

private:
    struct Shelf {
        Kind kind;
        std::string name;
        uint32_t major;
        std::vector<Entry> entries;
    };

    [[nodiscard]] size_t shelf_index(Kind kind, sconce_interface identity) const;

    mutable std::mutex _mutex;
    std::vector<Shelf> _shelves;
};

} // namespace sconce::core
