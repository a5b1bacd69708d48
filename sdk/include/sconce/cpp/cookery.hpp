/// An importer's side of `sconce_cookery`.
#pragma once

#include <sconce/cpp/error.hpp>
#include <sconce/importers.h>

#include <optional>
#include <string>

namespace sconce {

/// Works for any source: what its runner cannot do gives nothing.
class Cookery {
public:
    struct Found {
        std::string path;
        std::string reference; ///< What the artifact should hold.
    };

    struct Use {
        std::string kind;
        std::string reference;
        uint32_t role = SCONCE_ROLE_COLOR;
        std::string options;
        Origin origin; ///< Empty is the source.
    };

    explicit Cookery(const sconce_source& source);

    /// Whether what the source declares is heard.
    [[nodiscard]] bool in_project() const { return _table.refer != nullptr; }

    /// Call it before reading a file.
    void depend_on(const std::string& path) const;
    [[nodiscard]] std::optional<Found> find(const std::string& reference) const;
    [[nodiscard]] std::optional<std::string> artifact(const Use& use) const;

    void refer(const Use& use) const;
    void sub_asset(const char* kind, const std::string& name, const std::string& key) const;
    void offer(const char* kind, const std::string& reference) const;
    void remember(const std::string& json) const;
    /// The reference to the group's artifact; nothing outside a project.
    [[nodiscard]] std::optional<std::string> join(const char* kind, const std::string& name) const;

private:
    sconce_cookery _table{};
    sconce_writer _dependencies;
};

} // namespace sconce
