#include "includes.hpp"

#include <sconce/cpp/files.hpp>

namespace sconce::shader_compiler {

std::optional<SourceFile> find_on_disk(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(to_path(path), ignored)) {
        return std::nullopt;
    }
    return SourceFile{path, read_file(path, max_source_bytes, "SHD002")};
}

} // namespace sconce::shader_compiler
