#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

#include <array>

namespace sconce::project {

/// `asset new`, `copy`, `move` and `remove`. None replaces or destroys a file.
class AssetCommands : public Provider {
public:
    explicit AssetCommands(Context context);

private:
    void create(const sconce_invocation* invocation) const;
    void copy(const sconce_invocation* invocation) const;
    void move(const sconce_invocation* invocation) const;
    void remove(const sconce_invocation* invocation) const;

    std::array<sconce_command, 4> _tables;
};

} // namespace sconce::project
