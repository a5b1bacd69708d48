#pragma once

#include "platform.hpp"

#include <sconce/cpp/context.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace sconce::core {

/// A service as a manifest names it: "sconce.gpu@1". With no `@`, the major version is 1.
struct ServiceName {
    std::string text; ///< Always with its version.
    Origin origin;
};

std::string service_text(sconce_interface service);

struct Manifest {
    std::string path;
    std::string name;
    std::string version;
    std::filesystem::path library;
    Origin library_origin;
    std::vector<ServiceName> provides;
    std::vector<ServiceName> requirements;
    std::vector<ServiceName> optional;
    EntryPoint linked_entry = nullptr; ///< In the static library, in place of `library`.
};

/// Fills `manifest` from the text of the file at its `path`, and leaves in it what was read before
/// a fault.
void read_manifest(Context context, std::string_view text, Manifest& manifest);

} // namespace sconce::core
