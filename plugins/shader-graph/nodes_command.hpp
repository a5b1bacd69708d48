#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::shader_graph {

/// `shader nodes`: the catalogue, as JSON and as the node reference.
class NodesCommand : public Provider {
public:
    explicit NodesCommand(Context context);

private:
    void run(const sconce_invocation* invocation) const;

    sconce_command _table;
};

} // namespace sconce::shader_graph
