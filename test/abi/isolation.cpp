// What each plugin may export, link and include.
#include "support/folders.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

#include <map>
#include <set>
#include <sstream>

using namespace sconce::test;

namespace {

namespace fs = std::filesystem;

using Names = std::set<std::string>;

/// The source folders of modules and plugins, by name.
std::map<std::string, fs::path> plugin_folders() {
    std::map<std::string, fs::path> folders;
    for (const char* parent : {"modules", "plugins"}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(source_path(parent))) {
            if (fs::exists(entry.path() / "CMakeLists.txt")) {
                folders[entry.path().filename()] = entry.path();
            }
        }
    }
    REQUIRE_FALSE(folders.empty());
    return folders;
}

std::string library_of(const std::string& name) {
    for (const auto& entry : fs::directory_iterator(build_path("lib/sconce/plugins/" + name))) {
        if (entry.path().extension() == ".so") {
            return entry.path();
        }
    }
    FAIL("the plugin '" << name << "' is not built");
    return {};
}

std::string output_of(const std::vector<std::string>& command) {
    const Outcome outcome = run(command);
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 0);
    return outcome.out;
}

Names exports_of(const std::string& library) {
    Names names;
    std::istringstream lines(output_of({NM, "--dynamic", "--defined-only", "-P", library}));
    for (std::string line; std::getline(lines, line);) {
        names.insert(line.substr(0, line.find(' ')));
    }
    return names;
}

/// The libraries that it needs, and all its symbols.
std::string linkage_of(const std::string& library) {
    return output_of({READELF, "--wide", "--dynamic", "--symbols", library});
}

std::vector<std::string> includes_in(const fs::path& file) {
    std::vector<std::string> names;
    std::istringstream lines(contents_of(file));
    for (std::string line; std::getline(lines, line);) {
        const size_t start = line.find_first_of("\"<") + 1;
        if (line.starts_with("#include") && start > 0) {
            names.push_back(line.substr(start, line.find_first_of("\">", start) - start));
        }
    }
    return names;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return path.lexically_normal().string().starts_with((folder / "").string());
}

/// Whether `name` is not this folder's, and some include path could make it another's.
bool reaches_out(const std::string& name, const fs::path& file, const fs::path& home,
                 const std::vector<fs::path>& roots) {
    for (const fs::path& own : {file.parent_path() / name, home / name}) {
        if (fs::exists(own) && is_within(own, home)) {
            return false;
        }
    }
    return name.find("..") != std::string::npos ||
           std::any_of(roots.begin(), roots.end(),
                       [&](const fs::path& root) { return fs::is_regular_file(root / name); });
}

} // namespace

TEST_CASE("each plugin exports exactly one symbol") {
    for (const auto& entry : plugin_folders()) {
        CAPTURE(entry.first);
        CHECK(exports_of(library_of(entry.first)) == Names{"sconce_plugin_entry"});
    }
}

TEST_CASE("the core exports only C functions of its own") {
    const Names names = exports_of(build_path("lib/libsconce.so"));

    CHECK(names.contains("sconce_create"));
    for (const std::string& name : names) {
        CHECK_THAT(name, Catch::StartsWith("sconce_"));
    }
}

TEST_CASE("glad, GLFW, glslang, FreeType and HarfBuzz stay in the plugins that need them") {
    const std::map<std::string, std::string> owners = {{"gladLoad", "gpu"},
                                                       {"glfw", "window"},
                                                       {"glslang", "shader-compiler"},
                                                       {"libfreetype", "font-import"},
                                                       {"libharfbuzz", "font-import"}};
    std::map<std::string, std::string> libraries = {{"core", build_path("lib/libsconce.so")}};
    for (const auto& [name, folder] : plugin_folders()) {
        libraries[name] = library_of(name);
    }

    for (const auto& library : libraries) {
        const std::string linkage = linkage_of(library.second);
        for (const auto& owner : owners) {
            CAPTURE(library.first, owner.first);
            const bool found = linkage.find(owner.first) != std::string::npos;
            const bool for_its_own_font = library.first == "studio" && owner.first == "libfreetype";
            CHECK(found == (library.first == owner.second || for_its_own_font));
        }
    }
}

TEST_CASE("no plugin links another") {
    const auto folders = plugin_folders();
    for (const auto& user : folders) {
        const std::string needs = output_of({READELF, "--dynamic", library_of(user.first)});
        for (const auto& other : folders) {
            const std::string file = fs::path(library_of(other.first)).filename();
            CAPTURE(user.first);
            CHECK_THAT(needs, !Catch::Contains("[" + file) && !Catch::Contains("/" + file));
        }
    }
}

TEST_CASE("no module or plugin includes another folder's headers") {
    const auto folders = plugin_folders();
    std::vector<fs::path> roots = {source_path("."), source_path("core"), source_path("sdk/src"),
                                   source_path("modules"), source_path("plugins")};
    for (const auto& [name, folder] : folders) {
        roots.push_back(folder);
    }

    Names trespasses;
    for (const auto& [name, home] : folders) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(home)) {
            const fs::path& file = entry.path();
            if (!Names{".c", ".cpp", ".h", ".hpp"}.contains(file.extension())) {
                continue;
            }
            for (const std::string& included : includes_in(file)) {
                if (reaches_out(included, file, home, roots)) {
                    trespasses.insert(file.string() + " includes " + included);
                }
            }
        }
    }
    CAPTURE(trespasses);
    CHECK(trespasses.empty());

    const fs::path core = source_path("core");
    CHECK(reaches_out("../sdk/src/names.cpp", core / "api.cpp", core, roots));
    CHECK(reaches_out("names.cpp", core / "api.cpp", core, roots));
}
