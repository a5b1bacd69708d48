#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/plugin.hpp>

#include <array>

namespace sconce::project {

/// `asset new`, `copy`, `move`, `remove` and `start`. None replaces or destroys an asset.
class AssetCommands : public Provider {
public:
    AssetCommands(Context context, Captures& captures);

private:
    void create(const sconce_invocation* invocation) const;
    void copy(const sconce_invocation* invocation) const;
    void move(const sconce_invocation* invocation) const;
    void remove(const sconce_invocation* invocation) const;
    void start(const sconce_invocation* invocation) const;

    Captures& _captures;
    std::array<sconce_command, 5> _tables;
};

} // namespace sconce::project
