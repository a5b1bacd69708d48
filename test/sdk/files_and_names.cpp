#include "support/folders.hpp"
#include "thrown.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>

using namespace sconce;
using namespace sconce::test;

namespace fs = std::filesystem;

namespace {

ptrdiff_t count_entries(const std::string& folder) {
    return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

} // namespace

TEST_CASE("the nearest name ignores case, and is empty where none is close") {
    constexpr std::array<std::string_view, 3> names = {"range", "height", "intensity"};

    CHECK(nearest_name("rnage", names) == "range");
    CHECK(nearest_name("HEIGHT", names) == "height");
    CHECK(nearest_name("zzz", names).empty());
    CHECK(nearest_name(std::string(1'000'000, 'r'), names).empty());
}

TEST_CASE("a suggestion is the nearest name, or else the list") {
    constexpr std::array<std::string_view, 2> names = {"range", "height"};

    CHECK(suggest_name("hieght", names) == "Did you mean 'height'?");
    CHECK(suggest_name("zzz", names) == "Use one of: range, height.");
    CHECK_FALSE(suggest_name("zzz", {}).empty());
}

TEST_CASE("a file reads back as written, under a name that is not ASCII") {
    const Scratch scratch;
    const std::string path = scratch.path("caf\xC3\xA9.bin");
    const std::string bytes("\0\r\n\xFF", 4);

    write_file(path, "a longer first version", "TST001");
    write_file(path, bytes, "TST001");

    CHECK(read_file(path, 4, "TST001") == bytes);
    CHECK(from_path(to_path(path)) == path);
    CHECK(count_entries(scratch.path()) == 1);
}

TEST_CASE("a file that is missing, too large or a folder is refused by name") {
    const Scratch scratch;
    scratch.write("folder/five", "12345");
    const auto [name, status] =
        GENERATE(table<std::string, sconce_status>({{"absent", SCONCE_NOT_FOUND},
                                                    {"folder/five", SCONCE_TOO_LARGE},
                                                    {"folder", SCONCE_FAILED}}));
    const std::string path = scratch.path(name);

    const Problem problem = thrown_by([&] { read_file(path, 4, "TST001"); });

    CHECK(problem.code == "TST001");
    CHECK(problem.status == status);
    CHECK(problem.origin.file == path);
}

TEST_CASE("a write that fails leaves nothing behind") {
    const Scratch scratch;
    scratch.write("folder/kept", "");
    const std::string path = scratch.path(GENERATE("absent/file", "folder"));

    CHECK(thrown_by([&] { write_file(path, "x", "TST001"); }).origin.file == path);
    CHECK(count_entries(scratch.path()) == 1);
}

TEST_CASE("a write keeps a symbolic link, and the file's permissions") {
    const Scratch scratch;
    const std::string target = scratch.write("target", "old");
    fs::permissions(target, fs::perms::owner_all);
    fs::create_symlink(target, scratch.path("link"));

    write_file(scratch.path("link"), "new", "TST001");

    CHECK(fs::is_symlink(scratch.path("link")));
    CHECK(contents_of(target) == "new");
    CHECK(fs::status(target).permissions() == fs::perms::owner_all);
}
