/// The command `fog palette`, which takes a palette from a picture of a sky.
#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace fog {

class PaletteCommand : public sconce::Provider {
public:
    explicit PaletteCommand(sconce::Context context);

private:
    void run(const sconce_invocation* invocation) const;

    sconce_command _table;
};

} // namespace fog
