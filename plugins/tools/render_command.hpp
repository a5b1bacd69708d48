#pragma once

#include "source_files.hpp"

#include <sconce/commands.h>

namespace sconce::tools {

/// `sconce render`: a scene to PNG files, with no display.
class RenderCommand : public Provider {
public:
    RenderCommand(Context context, SourceFiles& sources);

    sconce_command table();

private:
    void run(const sconce_invocation* invocation);

    SourceFiles& _sources;
    std::string _schema;
};

} // namespace sconce::tools
