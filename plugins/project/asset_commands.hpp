#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/plugin.hpp>

#include <array>

namespace sconce::project {

/// `asset new`, `copy`, `move` and `remove`. None replaces or destroys a file.
class AssetCommands : public Provider {
public:
    AssetCommands(Context context, Captures& captures);

private:
    void create(const sconce_invocation* invocation) const;
    void copy(const sconce_invocation* invocation) const;
    void move(const sconce_invocation* invocation) const;
    void remove(const sconce_invocation* invocation) const;

    Captures& _captures;
    std::array<sconce_command, 4> _tables;
};

} // namespace sconce::project
