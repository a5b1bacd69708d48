#pragma once

#include "mendable_errors.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::tools {

/// `sconce view`: a scene in a window.
class ViewCommand : public Provider {
public:
    explicit ViewCommand(Context context);

    sconce_command table();

private:
    void run(const sconce_invocation* invocation);

    std::string _schema;
    MendableErrors _errors{context()};
};

} // namespace sconce::tools
