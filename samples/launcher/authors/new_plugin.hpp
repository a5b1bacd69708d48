#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::launcher {

/// `plugin new`, which fills in the files of `sdk/template/`.
class NewPlugin : public Provider {
public:
    using Provider::Provider;

    sconce_command table();

private:
    void run(const sconce_invocation* invocation) const;
};

} // namespace sconce::launcher
