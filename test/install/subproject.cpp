// Sconce inside another project's build, and its folders outside its own.
#include "workplace.hpp"

#include <catch2/catch.hpp>

using namespace sconce::test;
using Catch::Contains;

namespace {

/// Copies what a build needs, with changes that are not committed too.
void copy_tree(const Workplace& place, const std::string& folder) {
    place.shell("mkdir " + folder + R"(
        cp -r "$source"/{CMakeLists.txt,cmake,core,sdk,modules,plugins} )" +
                folder);
}

/// Builds the consumer, with Sconce in "tree", and gives what its host prints.
std::string build_consumer(const Workplace& place, const std::string& options) {
    // Sconce's files are compiled from where its own build is, so that ccache knows them.
    place.write("cache.cmake", R"(
        set(CMAKE_CXX_COMPILER_LAUNCHER env -C ${PROJECT_BINARY_DIR}
            CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_SLOPPINESS=pch_defines,time_macros ccache)
        set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER}))");
    place.shell(R"(cmake -S "$source/test/install/consumer" -B out -G Ninja -D TREE="$PWD/tree" )"
                R"(-D CMAKE_PROJECT_Sconce_INCLUDE="$PWD/cache.cmake" )" +
                same_flags() + options + "\ncmake --build out --parallel 2");
    return place.shell("out/lit");
}

} // namespace

TEST_CASE("add_subdirectory builds only what is asked for, and leaves the parent as it was") {
    const Workplace place;
    copy_tree(place, "tree");
    REQUIRE(launch({"plugin", "new", "mine", place.path("mine"), "--language=c"}).exit_code == 0);

    CHECK(build_consumer(place, R"(-D WAY=subdirectory -D PLUGIN="$PWD/mine" )"
                                R"(-D SCONCE_ONLY="render2d;lighting;scene")") ==
          "assets gpu lighting materials mine render2d scene view ");

    CHECK(place.shell("out/lit-chosen") == place.shell("out/lit"));
    CHECK_THAT(place.shell("ctest --test-dir out"), Contains("0 tests failed out of 1\n"));
    const std::string own_commands =
        place.shell(R"(ninja -C out -t commands | grep -E -- '-c \S*/(lit|mine/plugin)\.c$')");
    CHECK(std::count(own_commands.begin(), own_commands.end(), '\n') == 4);
    CHECK_THAT(own_commands, !Contains(" -W") && !Contains("-std=") && !Contains("ccache"));

    place.shell(R"(cmake --install out --prefix "$PWD/installed")");
    CHECK_FALSE(std::filesystem::exists(place.path("installed")));
}

TEST_CASE("FetchContent takes a git URL, and what is left out takes along what requires it") {
    const Workplace place;
    copy_tree(place, "origin");
    place.write("origin/build/release/.keep", ""); // Cloning would remove the binary folder.
    place.shell(R"(cd origin
                   export GIT_CONFIG_GLOBAL=/dev/null
                   git init -q -b main
                   git add .
                   git -c user.name=Test -c user.email=test@example.invalid commit -qm Sconce)");

    CHECK(build_consumer(place, R"(-D WAY=fetch -D URL="file://$PWD/origin" )"
                                R"(-D SCONCE_ONLY="render2d;lighting;lighting3d;scene" )"
                                R"(-D SCONCE_WITHOUT=render3d)") ==
          "assets gpu lighting materials render2d scene view ");
}

TEST_CASE("to leave out a plugin that does not exist is refused") {
    const Outcome outcome = Workplace().attempt(R"(cmake -S "$source" -B out -DSCONCE_WITHOUT=x)");

    CHECK(outcome.exit_code != 0);
    CHECK_THAT(outcome.err, Contains("no module or plugin 'x'") && Contains("render2d"));
}

TEST_CASE("each module and plugin builds alone against the installed SDK, and is valid") {
    // Installed here, the headers have the relative paths that they have in this build.
    Workplace place;
    place.prefix = place.path("sdk");
    place.install();

    size_t built = 0;
    for (const std::string parent : {"modules", "plugins"}) {
        for (const auto& entry : std::filesystem::directory_iterator(source_path(parent))) {
            const std::string name = entry.path().filename();
            std::string script = "parent=" + parent;
            script += " name=" + name + R"(
                rm -rf build modules plugins
                mkdir $parent
                cp -r "$source/$parent/$name" $parent
                cmake -S "$source/cmake/alone" -B build/release -G Ninja -D FOLDER=$parent/$name \
                    -D CMAKE_PROJECT_INCLUDE="$source/test/install/alone_flags.cmake" \
                    -D CMAKE_CXX_COMPILER_LAUNCHER=ccache -D CMAKE_C_COMPILER_LAUNCHER=ccache)";
            script += same_flags() + R"(
                CCACHE_BASEDIR=$PWD CCACHE_SLOPPINESS=pch_defines,time_macros \
                    cmake --build build/release --parallel 2
                sconce plugin validate build/release/plugins/$name)";
            CHECK_THAT(place.shell(script), Contains("\n" + name + " 0.1.0 is valid."));
            ++built;
        }
    }
    CHECK(built > 20);
}
