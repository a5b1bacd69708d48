#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

#include <vector>

namespace sconce::launcher {

/// The commands that must work with no plugin at all.
class OwnCommands : public Provider {
public:
    using Provider::Provider;

    std::vector<sconce_command> tables();

private:
    void plugins(const sconce_invocation* invocation) const;
    void explain(const sconce_invocation* invocation) const;
};

} // namespace sconce::launcher
