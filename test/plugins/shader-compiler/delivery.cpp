// The two ways in which the compiler is reached: the importer, and the build.
#include "builtins.h"
#include "support/process.hpp"
#include "support/test_context.hpp"
#include "workbench.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

class ShaderImporter {
public:
    ShaderImporter() {
        host.take();
        host.context().each<sconce_importer>([this](const sconce_importer& found) {
            table = std::string_view(found.kind) == "shader" ? found : table;
        });
        REQUIRE(table.cook != nullptr);
    }

    /// What `cook` or `describe` writes; nothing where it fails.
    std::string call(decltype(sconce_importer::cook) function, const std::string& path,
                     const std::string& text, bool on_disk = true) {
        const auto note = [](void* self, const void* bytes, size_t size) -> sconce_status {
            static_cast<std::vector<std::string>*>(self)->emplace_back(
                static_cast<const char*>(bytes), size);
            return SCONCE_OK;
        };
        dependencies.clear();

        const sconce_source source{.path = path.c_str(),
                                   .bytes = text.data(),
                                   .byte_count = text.size(),
                                   .on_disk = on_disk ? 1U : 0U,
                                   .options = options,
                                   .dependencies = {&dependencies, note}};
        std::string out;
        const sconce_status status = function(table.self, &source, append_to(out));
        CHECK((status == SCONCE_OK) != out.empty());
        return out;
    }

    TestContext host;
    sconce_importer table{};
    const char* options = nullptr;
    std::vector<std::string> dependencies;
};

std::string_view bytes_of(const sconce_builtin& builtin) {
    return {static_cast<const char*>(builtin.bytes), builtin.byte_count};
}

Outcome embed(const Scratch& scratch, const std::vector<std::string>& files) {
    std::vector<std::string> arguments{build_path("bin/sconce-embed"), scratch.path("out.c"),
                                       scratch.path("out.d"), "-I", source_path("sdk/shaders")};
    arguments.insert(arguments.end(), files.begin(), files.end());
    return run(arguments);
}

} // namespace

TEST_CASE("the importer accepts .glsl files only, and one with no domain only if it is asked") {
    const ShaderImporter importer;
    const sconce_source shader{.path = "art/fade.glsl"};
    const sconce_source picture{.path = "art/fade.glsl.png"};

    const std::string_view text = "#pragma  domain sprite\n";
    const sconce_source whole{.path = "a.Glsl", .bytes = text.data(), .byte_count = text.size()};
    CHECK(importer.table.accepts(importer.table.self, &whole) == SCONCE_ACCEPT);
    CHECK(importer.table.accepts(importer.table.self, &shader) == SCONCE_ACCEPT_IF_ASKED);
    CHECK(importer.table.accepts(importer.table.self, &picture) == 0);
}

TEST_CASE("the importer passes over domains in a comment, however long its line") {
    const ShaderImporter importer;
    std::string text = "//";
    while (text.size() < 1'000'000) {
        text += " #pragma domain";
    }
    const auto answer = [&] {
        const sconce_source source{
            .path = "a.glsl", .bytes = text.data(), .byte_count = text.size()};
        return importer.table.accepts(importer.table.self, &source);
    };

    CHECK(answer() == SCONCE_ACCEPT_IF_ASKED);
    text += "\n#pragma domain sprite // 2D";
    CHECK(answer() == SCONCE_ACCEPT);
}

TEST_CASE("the importer takes includes from contributions, and from beside a file on disk") {
    static constexpr std::string_view wave = "float wave() { return 0.25; }";
    static constexpr sconce_builtin include{"include", "sconce/wave.glsl", wave.data(),
                                            wave.size()};
    static constexpr sconce_builtins builtins{.count = 1, .builtins = &include};
    ShaderImporter importer;
    importer.host.context().contribute(builtins);

    const Scratch scratch;
    const std::string path = scratch.path("main.glsl");
    scratch.write("beside.glsl", "#include \"sconce/wave.glsl\"");
    const std::string text =
        sprite_head + "#include \"beside.glsl\"\nvoid fragment() { sconce_out = vec4(wave()); }";

    const std::string cooked = importer.call(importer.table.cook, path, text);
    CHECK_THAT(read_shader_artifact(cooked, path, "SHD002").fragment[0], Contains("0.25"));

    CHECK(importer.call(importer.table.cook, path, text, false).empty());
    CHECK(summary(importer.host.take_one()) == "SHD003 " + path + ":3");
    CHECK(sconce_explain(importer.host.context().get(), "SHD003") != nullptr);
}

TEST_CASE("an include is looked for beside its includer, then in the nearest project") {
    ShaderImporter importer;
    const Scratch scratch;
    const auto value = [&](const std::string& file, const std::string& number) {
        return scratch.write(file, "float value() { return " + number + "; }");
    };
    const std::string path = scratch.path("game/art/main.glsl");
    const std::string text =
        sprite_head + "#include \"value.glsl\"\nvoid fragment() { sconce_out = vec4(value()); }";
    const auto cook = [&] { return importer.call(importer.table.cook, path, text); };

    scratch.write("sconce.json", "{}");
    value("assets/shaders/include/value.glsl", "0.125");
    CHECK_THAT(cook(), Contains("return 0.125"));

    const std::vector<std::string> tried = {scratch.path("game/art/value.glsl"),
                                            scratch.path("game/art/sconce.json"),
                                            scratch.write("game/sconce.json", "{}"),
                                            scratch.path("game/assets/shaders/include/value.glsl")};
    CHECK(cook().empty());
    const Problem problem = importer.host.take_one();
    CHECK(summary(problem) == "SHD003 " + path + ":3");
    CHECK_THAT(problem.message, Contains(tried.front()) && Contains(tried.back()));
    CHECK(importer.dependencies == tried);

    value("game/assets/shaders/include/value.glsl", "0.25");
    CHECK_THAT(cook(), Contains("return 0.25"));
    CHECK(importer.dependencies == tried);

    value("game/art/value.glsl", "0.75");
    CHECK_THAT(cook(), Contains("return 0.75"));
    CHECK(importer.dependencies == std::vector{tried.front()});
}

TEST_CASE("the importer names the includes of a shader that fails") {
    ShaderImporter importer;
    const Scratch scratch;
    const std::vector<std::string> includes = {
        scratch.write("outer.glsl", "#include \"lib/inner.glsl\""),
        scratch.write("lib/inner.glsl", "\n\nnonsense here;")};

    importer.call(importer.table.cook, scratch.path("main.glsl"),
                  sprite_head + "#include \"outer.glsl\"\n" + plain_fragment);

    CHECK(summary(importer.host.take_one()) == "SHD001 " + includes[1] + ":3");
    CHECK(importer.dependencies == includes);
}

TEST_CASE("the importer's options switch variants on") {
    ShaderImporter importer;
    importer.options = "A,C,UNKNOWN";
    const std::string text = sprite_head +
                             "#pragma variant A\n#pragma variant B\n"
                             "#pragma variant C\n#if !A || B || !C\n#error\n#endif\n" +
                             plain_fragment;

    CHECK_FALSE(importer.call(importer.table.cook, "main.glsl", text).empty());
}

TEST_CASE("the importer describes a shader's domain and parameters") {
    ShaderImporter importer;
    const std::string text = sprite_head +
                             "#pragma material\nuniform float Fade; // @instance @default(0.1)\n"
                             "uniform vec2 Shift; // @default(1, 2)\nuniform bool On;\n"
                             "uniform sampler2D Grain;\n#pragma end\n" +
                             plain_fragment;

    const Json expected = Json::parse(R"({"domain": "sprite", "domains": ["sprite"],
        "variants": [], "parameters": [
        {"name": "Fade", "type": "float", "default": 0.1, "instance": true},
        {"name": "Shift", "type": "vec2", "default": [1, 2], "instance": false},
        {"name": "On", "type": "bool", "default": false, "instance": false},
        {"name": "Grain", "type": "sampler2D", "default": null, "instance": false}]})",
                                      {}, "SHD002");
    CHECK(importer.call(importer.table.describe, "fade.glsl", text) == expected.dump());
}

TEST_CASE("sconce_add_shaders embeds a shader, a material and an include") {
    const std::span builtins(sconce_embedded_builtins.builtins, sconce_embedded_builtins.count);
    const std::string folder = source_path("test/plugins/shader-compiler/shaders/");

    std::string names;
    for (const sconce_builtin& builtin : builtins) {
        names += std::string(builtin.kind) + " " + builtin.name + "; ";
        CHECK(reinterpret_cast<uintptr_t>(builtin.bytes) % 8 == 0);
    }
    REQUIRE(names == "shader Grey; material Grey; include sconce/grey.glsl; ");
    CHECK(bytes_of(builtins[1]) == contents_of(folder + "Grey.material"));
    CHECK(bytes_of(builtins[2]) == contents_of(folder + "sconce/grey.glsl"));

    Workbench bench;
    bench.files["sconce/grey.glsl"] = bytes_of(builtins[2]);
    CHECK(bytes_of(builtins[0]) ==
          write_shader_artifact(bench.compile(contents_of(folder + "Grey.glsl"))));
}

TEST_CASE("sconce-embed lists every file that it read") {
    const Scratch scratch;
    scratch.write("my part.glsl", plain_fragment);

    const Outcome outcome =
        embed(scratch, {scratch.write("A.glsl", sprite_head + "#include \"my part.glsl\"")});

    REQUIRE(outcome.exit_code == 0);
    CHECK_THAT(contents_of(scratch.path("out.d")),
               Contains("/A.glsl") && Contains("/my\\ part.glsl") && Contains("/sconce/view.glsl"));
}

TEST_CASE("sconce-embed prints a located error, and writes nothing") {
    const Scratch scratch;
    const std::string broken = scratch.write("Broken.glsl", sprite_head + "nonsense here;");
    const std::string material = scratch.write("A.material", "{}");

    const Outcome outcome = embed(scratch, {broken});
    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Catch::StartsWith(broken + ":3: error SHD001: ") && Contains("fix: "));

    CHECK_THAT(embed(scratch, {material, material}).err, Contains("SHD014"));
    CHECK_THAT(embed(scratch, {scratch.write("notes.txt", "")}).err, Contains("SHD014"));
    CHECK_THAT(embed(scratch, {scratch.path("Absent.glsl")}).err, Contains("Absent.glsl: error"));
    CHECK(embed(scratch, {}).exit_code == 2);
    CHECK_FALSE(std::filesystem::exists(scratch.path("out.c")));
}
