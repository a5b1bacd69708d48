#include "includes.hpp"

#include <sconce/cpp/files.hpp>

#include <map>

namespace sconce::shader_compiler {
namespace {

/// The folder of includes in the nearest project above `shader`, or nothing.
std::string find_project_folder(const std::string& shader,
                                const std::function<void(const std::string&)>& note) {
    namespace fs = std::filesystem;

    std::error_code ignored;
    const fs::path given = to_path(shader);
    const fs::path start = given.is_relative() ? fs::current_path(ignored) : fs::path();
    for (fs::path folder = (start / given).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        const fs::path marker = folder / "sconce.json";
        note(from_path(marker));

        if (fs::is_regular_file(marker, ignored)) {
            // A file is known by its path, so this one must be spelt as its neighbours spell it.
            const fs::path found = folder / "assets/shaders/include";
            return from_path(start.empty() ? found : found.lexically_proximate(start));
        }
    }
    return {};
}

} // namespace

std::optional<SourceFile> find_on_disk(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(to_path(path), ignored)) {
        return std::nullopt;
    }
    return SourceFile{path, read_file(path, max_source_bytes, "SHD002")};
}

void add_neighbours(Includes& includes, const std::string& shader,
                    const std::function<void(const std::string&)>& note) {
    using Files = std::map<std::string, std::optional<SourceFile>>;
    includes.neighbour = [note, files = Files()](const std::string& path) mutable {
        if (!files.contains(path)) {
            note(path);
            files[path] = find_on_disk(path);
        }
        return files[path];
    };
    includes.project_folder = [note, shader, folder = std::optional<std::string>()]() mutable {
        if (!folder) {
            folder = find_project_folder(shader, note);
        }
        return *folder;
    };
}

} // namespace sconce::shader_compiler
