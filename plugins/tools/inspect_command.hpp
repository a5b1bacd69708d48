#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::tools {

/// `sconce inspect`: facts about a file, and an image's pixels. It needs no GPU.
class InspectCommand : public Provider {
public:
    using Provider::Provider;

    sconce_command table();

private:
    void run(const sconce_invocation* invocation) const;
    void write_pixels(const std::string& file, const std::string& output,
                      std::string_view channel) const;
};

} // namespace sconce::tools
