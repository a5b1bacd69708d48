// What `cmake --install` and CPack give.
#include "support/picture.hpp"
#include "workplace.hpp"

#include <catch2/catch.hpp>

using namespace sconce::test;
using Catch::Contains;

namespace {

/// The launcher in the prefix has the plugins of this build, and draws what that draws.
void check_launcher_works(const Workplace& place) {
    CHECK(place.shell("sconce plugins") == launch({"plugins"}).out);
    CHECK_THAT(place.shell(R"sh(ldd "$(command -v sconce)")sh"), Contains("=> " + place.prefix));

    place.shell(R"(rm -rf game
                   sconce new game
                   sconce render game --size 320x180 -o installed.png
                   "$build/bin/sconce" render game --size 320x180 -o built.png)");
    const Picture picture = Picture::load(place.path("installed.png"));
    CHECK(difference(picture, Picture::load(place.path("built.png"))) == 0);
    CHECK(picture.at(32, 90)[0] > picture.at(310, 90)[0] + 100);
}

} // namespace

TEST_CASE("a prefix that has been moved works, and names no folder of the build") {
    const Workplace place;
    place.install();

    check_launcher_works(place);
    place.shell(R"(cmake -S "$source/test/install/consumer" -B out -G Ninja
                   cmake --build out
                   out/lit)");

    const Outcome search = place.attempt(R"sh(
        find "$prefix" -type f \( -name '*.so*' -o -path '*/bin/*' \) -exec readelf -d {} + > links
        grep -rIF -e "$(realpath "$source")/" -e "$(realpath "$build")" -e "$PWD/first" \
            links "$prefix"/lib*)sh");
    CHECK(search.out.empty());
    CHECK(search.err.empty());
    CHECK(search.exit_code == 1);
}

TEST_CASE("the static library makes programs that need no Sconce, with a plugin of their own") {
    const Workplace place;
    place.install();

    place.shell(R"(sconce plugin new mine mine --language c
                   echo 'target_precompile_headers(mine-plugin PRIVATE <stdlib.h>)' \
                       >> mine/CMakeLists.txt
                   cmake -S "$source/test/install/consumer" -B out -G Ninja \
                       -D PLUGIN="$PWD/mine" -D WITHOUT="bloom;window"
                   cmake --build out
                   mv out/lit-* .
                   rm -r "$prefix" out)");

    CHECK_THAT(place.shell("./lit-static"), Contains("bloom gpu lighting ") && !Contains("import"));
    CHECK_THAT(place.shell("./lit-chosen"),
               Contains(" mine ") && !Contains("bloom") && !Contains("skipped"));
}

TEST_CASE("pkg-config builds a host in C, one in C++ and a static one") {
    Workplace place;
    place.prefix = place.path("moved");
    place.install();
    place.write("host.cpp", R"(#include <sconce/sconce.hpp>
        int main() { return sconce::Renderer().create_view({3, 2}).size().width == 3 ? 0 : 1; })");

    CHECK_NOTHROW(place.shell(R"sh(
        export PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name sconce.pc)")
        export LD_LIBRARY_PATH=$(pkg-config --variable libdir sconce)
        $CC "$source/test/install/consumer/lit.c" $(pkg-config --cflags --libs sconce) -o lit
        ./lit
        $CXX -std=c++20 host.cpp $(pkg-config --cflags --libs sconce-sdk) -o host
        ./host
        $CC "$source/test/install/consumer/lit.c" $(pkg-config --cflags --libs sconce-static) -o one
        rm -r "$prefix"
        ./one)sh"));
}

TEST_CASE("the Debian package and the tarball each hold a Sconce that works") {
    Workplace place;
    place.shell(R"(cpack --config "$build/CPackConfig.cmake" -B "$PWD" 2> warnings
                   dpkg-deb --extract sconce_*.deb deb
                   mkdir tar
                   tar -xf sconce-*.tar.gz -C tar --strip-components 1)");

    CHECK_THAT(contents_of(place.path("warnings")), !Contains("Warning"));
    for (const char* prefix : {"deb/usr", "tar"}) {
        place.prefix = place.path(prefix);
        check_launcher_works(place);
    }

    // Some are linked by a plugin alone, and some are opened as it runs.
    const std::string depends = place.shell("dpkg-deb --field sconce_*.deb Depends");
    for (const char* package : {"libc6", "libegl1", "libglfw3", "libdraco", "libfreetype6",
                                "libspirv-cross", "libgl1-mesa-dri", "libfmt-dev"}) {
        CHECK_THAT(depends, Contains(package));
    }
    CHECK_THAT(depends, !Contains("sconce"));
}
