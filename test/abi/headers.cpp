#include "all_headers.h"
#include "support/folders.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

#include <array>
#include <cstring>
#include <set>
#include <sstream>

using namespace sconce::test;

#define INITIALISER(type, macro)                                                                   \
    extern "C" const type c_##type;                                                                \
    extern "C" const size_t c_size_of_##type;
#include "initialisers.def"
#undef INITIALISER

namespace {

using Arguments = std::vector<std::string>;

Arguments c_headers() {
    Arguments paths;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_path("sdk/include/sconce"))) {
        if (entry.path().extension() == ".h") {
            paths.push_back(entry.path());
        }
    }
    REQUIRE_FALSE(paths.empty());
    return paths;
}

/// Compiles each text as a translation unit of its own.
Outcome compile(Arguments command, const Arguments& texts) {
    const Scratch scratch;
    command.insert(command.end(), {"-fsyntax-only", "-Werror", "-I", source_path("sdk/include")});
    for (const std::string& text : texts) {
        command.push_back(scratch.write(std::to_string(command.size()) + ".c", text));
    }
    return run(command);
}

/// For each header, a text that includes only it, and does so twice.
Arguments lone_includes() {
    Arguments texts;
    for (const std::string& header : c_headers()) {
        const std::string line = "#include \"" + header + "\"\n";
        texts.push_back(line + line + "int not_empty;\n");
    }
    return texts;
}

void check_no_padding(const Arguments& target) {
    Arguments command{C_COMPILER, "-std=c99", "-ffreestanding", "-Wpadded"};
#ifdef __clang__
    // Clang otherwise lays out only the structs that are used.
    command.insert(command.end(), {"-Xclang", "-fdump-record-layouts-complete"});
#endif
    command.insert(command.end(), target.begin(), target.end());
    if (compile(command, {"#include <stdint.h>\nint32_t number;\n"}).exit_code != 0) {
        std::puts("SKIPPED: the compiler cannot compile for this target");
        return;
    }

    // Without this, a target that aligns 64 bits to 4 would hide what wasm32 pads.
    REQUIRE(compile(command, {"struct padded { int a; long long b; };\n"}).exit_code != 0);

    const Outcome outcome = compile(command, lone_includes());
    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
}

template <class Struct>
std::vector<uint8_t> bytes_of(const Struct& object) {
    const auto* first = reinterpret_cast<const uint8_t*>(&object);
    return {first, first + sizeof object};
}

/// Two equal literals need not have one address, so the title is compared as text.
std::vector<uint8_t> bytes_of(sconce_window_desc window) {
    const std::string_view title = std::exchange(window.title, nullptr);
    std::vector<uint8_t> bytes = bytes_of<sconce_window_desc>(window);
    bytes.insert(bytes.end(), title.begin(), title.end());
    return bytes;
}

template <class Struct>
void check_defaults(const char* name, const Struct& from_c, size_t size_in_c) {
    CAPTURE(name);
    REQUIRE(size_in_c == sizeof(Struct));
    CHECK(bytes_of(from_c) == bytes_of(Struct{}));
}

} // namespace

TEST_CASE("each header compiles alone as strict C99 and as C++") {
    Arguments command = GENERATE(Arguments{C_COMPILER, "-std=c99", "-Wstrict-prototypes"},
                                 Arguments{CXX_COMPILER, "-std=c++20", "-x", "c++"});
    command.insert(command.end(), {"-pedantic-errors", "-Wall", "-Wextra", "-Wconversion"});

    const Outcome outcome = compile(command, lone_includes());

    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
}

TEST_CASE("no struct has implicit padding in 64 bits") {
    check_no_padding({});
}

TEST_CASE("no struct has implicit padding in 32 bits") {
    check_no_padding({"-m32", "-malign-double"});
}

TEST_CASE("each _INIT macro in C gives the bytes that {} gives in C++") {
#define INITIALISER(type, macro) check_defaults(#type, c_##type, c_size_of_##type);
#include "initialisers.def"
#undef INITIALISER
}

TEST_CASE("initialisers.def lists every _INIT macro") {
    const std::set<std::string> listed = {
#define INITIALISER(type, macro) #macro,
#include "initialisers.def"
#undef INITIALISER
    };

    std::set<std::string> defined;
    for (const std::string& header : c_headers()) {
        std::istringstream words(contents_of(header));
        for (std::string previous, word; words >> word; previous = word) {
            if (previous == "#define" && word.ends_with("_INIT")) {
                defined.insert(word);
            }
        }
    }
    CHECK(listed == defined);
}

TEST_CASE("a string writer gathers what fits, and ends it with a zero") {
    std::array<char, 6> bytes{'x', 'x', 'x', 'x', 'x', 'x'};
    sconce_string string{bytes.data(), bytes.size(), 3};
    const sconce_writer writer = sconce_string_writer(&string);
    CHECK(std::string(bytes.data()).empty());

    CHECK(writer.write(writer.self, "abc", 3) == SCONCE_OK);
    CHECK(writer.write(writer.self, "def", 3) == SCONCE_TOO_LARGE);
    CHECK(writer.write(writer.self, "gh", 2) == SCONCE_OK);
    CHECK(std::string(bytes.data()) == "abcgh");
    CHECK(string.length == 5);
}
