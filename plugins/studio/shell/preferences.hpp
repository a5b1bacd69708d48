#pragma once

#include "shell/layout.hpp"

namespace sconce::studio {

/// What the studio remembers for its user, in `sconce/studio.json` of their configuration folder.
/// Nothing depends on it, so a file that cannot be read or written is passed over.
class Preferences {
public:
    explicit Preferences(bool kept);

    void add_recent(const std::string& project);
    void save() const;

    std::vector<std::string> recent; ///< Projects, the latest first.
    Layout::Docks docks;

private:
    std::string _path;
};

} // namespace sconce::studio
