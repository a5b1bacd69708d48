#pragma once

#include "command_line.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::launcher {

/// `plugin validate`, which has a child process try the plugin, and outlives whatever that meets.
class Validator : public Provider {
public:
    Validator(Context context, const GlobalOptions& globals)
        : Provider(context), _globals(globals) {}

    sconce_command table();

private:
    void run(const sconce_invocation* invocation) const;

    const GlobalOptions& _globals;
};

} // namespace sconce::launcher
