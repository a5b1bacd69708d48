#include "workshop.hpp"

#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;

std::string_view text_of(const void* bytes, size_t size) {
    return {static_cast<const char*>(bytes), size};
}

/// Makes of the source "unlinkable" a shader that only the device can find fault with.
constexpr sconce_importer faulty_compiler{
    .kind = "shader",
    .accepts = [](void*, const sconce_source* source) -> uint32_t {
        return text_of(source->bytes, source->byte_count) == "unlinkable" ? 1 : 0;
    },
    .cook = [](void*, const sconce_source*, sconce_writer out) -> sconce_status {
        write(out, write_shader_artifact({.domains = {"sprite"},
                                          .variants = {"SPARE"},
                                          .vertex = {"#version 330\n?", "#version 300 es\n?"},
                                          .fragment = {"#version 330\n?", "#version 300 es\n?"}}));
        return SCONCE_OK;
    }};

/// A host's reloader, which is asked last. It refuses an artifact with "Vetoed" in it.
struct Veto {
    static sconce_status prepare(void* self, sconce_asset, const sconce_asset_info* next) {
        if (text_of(next->bytes, next->byte_count).find("Vetoed") != std::string_view::npos) {
            return SCONCE_INVALID;
        }
        ++static_cast<Veto*>(self)->open;
        return SCONCE_OK;
    }

    static sconce_status finish(void* self) {
        --static_cast<Veto*>(self)->open;
        return SCONCE_OK;
    }

    int open = 0;
    sconce_reloader table{.self = this, .prepare = prepare, .commit = finish, .discard = finish};
};

uint64_t revision_of(const Workshop& workshop) {
    const auto& materials = workshop.service<sconce_materials>();
    uint64_t revision = 0;
    check(materials.revision(materials.self, &revision));
    return revision;
}

TEST_CASE("a reload that breaks at any step leaves the old picture, until it is mended") {
    const std::string variant = "#pragma variant SPARE\n";
    const std::string head = variant + declaring("uniform sampler2D Mask;");
    const auto [code, source] = GENERATE_COPY(table<std::string, std::string>({
        {"AST001", ""},
        {"SHD003", painting("vec3(0, 0, 1)", head + "\n#include \"gone.glsl\"")},
        {"SHD001", painting("vec3(0, 0, oops)", head)},
        {"GPU", "unlinkable"},
        {"SHD023", "#pragma domain post\n" + head + "\nvoid fragment() { sconce_out = vec4(1); }"},
        {"SHD025", painting("vec3(0, 0, 1)", declaring("uniform sampler2D Mask;"))},
        {"TEX012", painting("vec3(0, 0, 1)",
                            variant + declaring("uniform sampler2D Mask; // @role(normal)"))},
        {"AST005", painting("vec3(0, 0, 1)", variant + declaring("uniform float Censored;"))},
        {"AST005", painting("vec3(0, 0, 1)", variant + declaring("uniform float Vetoed;"))},
    }));
    INFO(source);

    // Naming the built plugins again puts them after the censor.
    Veto veto;
    Workshop workshop(GENERATE(from_range(apis)), 0,
                      {.plugin_paths = {build_path("test/fixtures/reloading"),
                                        build_path("lib/sconce/plugins")}});
    workshop.context().contribute(faulty_compiler);
    workshop.context().contribute(veto.table);
    const void* first =
        sconce_contribution(workshop.context().get(), sconce_reloader_interface(), 0);
    REQUIRE(static_cast<const sconce_reloader*>(first)->self == nullptr);

    const Material plain = workshop.material("a.glsl", painting("vec3(1, 0, 0)", head));
    const Material varied =
        workshop.material("a.material", R"({"shader": "a.glsl", "variants": ["SPARE"]})");
    const Texture mask = workshop.texture(Picture::filled(1, 1, white));
    varied.set_texture("Mask", mask);
    REQUIRE(workshop.shown(plain) == red);
    REQUIRE(workshop.shown(varied) == red);
    const uint64_t revision = revision_of(workshop);

    if (source.empty()) {
        fs::remove(workshop.files.path("a.glsl"));
    } else {
        workshop.files.write("a.glsl", source);
    }
    const std::vector<Problem> problems = workshop.await_problems();

    REQUIRE(problems.size() == 1);
    CHECK_THAT(problems[0].code, Catch::StartsWith(code));
    CHECK(problems[0].severity == SCONCE_ERROR);
    CHECK_THAT(problems[0].origin.file, Catch::StartsWith(workshop.files.path("a.")));
    CHECK(workshop.shown(plain) == red);
    CHECK(workshop.shown(varied) == red);
    CHECK(revision_of(workshop) == revision);

    workshop.files.write("a.glsl", painting("vec3(0, 1, 0)", head));

    CHECK(workshop.await_swap() == 2);
    CHECK(workshop.take_codes() == "-" + problems[0].code);
    CHECK(workshop.shown(plain) == green);
    CHECK(workshop.shown(varied) == green);
    CHECK(revision_of(workshop) > revision);
    CHECK(veto.open == 0);
}

struct SharedInclude : Workshop {
    std::string include = files.write("tone.glsl", "const vec3 tone = vec3(1, 0, 0);");
    Material first = material("first.glsl", painting("tone", "#include \"tone.glsl\""));
    Material second =
        material("more/second.glsl", painting("tone.bgr", "#include \"../tone.glsl\""));
};

TEST_CASE_METHOD(SharedInclude,
                 "two shaders follow their include as it changes, breaks and mends") {
    REQUIRE((shown(first) == red && shown(second) == blue));

    files.write("tone.glsl", "const vec3 tone = vec3(0, 0, 1);");
    CHECK(await_swap() == 2);
    CHECK((shown(first) == blue && shown(second) == red));

    files.write("tone.glsl", "\n\nconst vec3 tone = oops;");
    const std::vector<Problem> problems = await_problems();
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].origin.file == include);
    CHECK(problems[0].origin.line == 3);
    CHECK(reload_for_a_while() == 0);
    CHECK(take_codes().empty());
    CHECK((shown(first) == blue && shown(second) == red));

    files.write("tone.glsl", "const vec3 tone = vec3(0, 1, 0);");
    CHECK(await_swap() == 2);
    CHECK(take_codes() == "-SHD001");
    CHECK((shown(first) == green && shown(second) == green));
}

TEST_CASE_METHOD(SharedInclude, "an include that breaks one shader holds both back, and no other") {
    const Material other = material("other.glsl", painting("vec3(1, 0, 0)"));
    files.write("tone.glsl", "const float tone = 1.0;");
    files.write("first.glsl", painting("vec3(tone)", "#include \"tone.glsl\""));
    await_problems();

    files.write("other.glsl", painting("vec3(0, 1, 0)"));
    CHECK(await_swap() == 1);
    CHECK(reload_for_a_while() == 0);
    CHECK(take_codes().empty());
    CHECK((shown(first) == red && shown(second) == blue && shown(other) == green));

    files.write("more/second.glsl", painting("tone, tone, 0", "#include \"../tone.glsl\""));
    CHECK(await_swap() == 2);
    CHECK(take_codes() == "-SHD001");
    CHECK((shown(first) == white && shown(second) == yellow));
}

TEST_CASE_METHOD(SharedInclude,
                 "an error is cleared when its edit is undone, or its shader released") {
    files.write("tone.glsl", "oops");
    await_problems();

    if (GENERATE(false, true)) {
        files.write("tone.glsl", "const vec3 tone = vec3(1, 0, 0);");
    } else {
        first = {};
        second = {};
    }

    CHECK(await_problems().at(0).severity == SCONCE_CLEARED);
}

TEST_CASE_METHOD(Workshop, "a missing include is picked up when it is made, folder and all") {
    const Material painted = material("a.glsl", painting("vec3(1, 0, 0)"));
    files.write("a.glsl", painting("tone", "#include \"new/tone.glsl\""));
    await_problems();

    files.write("new/tone.glsl", "const vec3 tone = vec3(0, 1, 0);");
    await_swap();

    CHECK(take_codes() == "-SHD003");
    CHECK(shown(painted) == green);
}

TEST_CASE_METHOD(Workshop, "a shader may drop a variant once no material uses it") {
    const Material plain = material("a.glsl", painting("vec3(1, 0, 0)", "#pragma variant SPARE"));
    const Material varied =
        material("a.material", R"({"shader": "a.glsl", "variants": ["SPARE"]})");
    files.write("a.glsl", painting("vec3(0, 1, 0)"));
    await_problems();

    files.write("a.material", R"({"shader": "a.glsl"})");
    await_swap();

    CHECK(take_codes() == "-SHD025");
    CHECK((shown(plain) == green && shown(varied) == green));
}

TEST_CASE_METHOD(Workshop, "a reload in the middle of a view is put off until it has ended") {
    files.write("a.png", png_of(red));
    const Texture image = load_texture("a.png");

    const Picture picture = render({1, 1}, {}, [&](const View& view) {
        view.draw(sconce_sprite{.texture = image});
        files.write("a.png", png_of(green, 8, 8));
        CHECK(reload_for_a_while() == 0);
    });

    CHECK(picture.at(0, 0) == red);
    await_swap();
    CHECK(shown(image) == green);
}

TEST_CASE_METHOD(Workshop, "hundreds of reloads leave no handle and no GPU object behind") {
    const std::string head = declaring("uniform sampler2D Mask;\nuniform float Round;");
    const auto save = [&](int round) {
        const std::string number = std::to_string(round);
        files.write("a.glsl", painting("texture(Mask, sconce_local).rgb * " + number + ".0", head));
        files.write("a.png", png_of(green, 1 + round % 5, 2));
        return files.write("a.material",
                           R"({"shader": "a.glsl", "parameters": {"Mask": "a.png", "Round": )" +
                               number + "}}");
    };
    const Material painted = renderer.load_material(save(1).c_str());
    const auto& materials = service<sconce_materials>();
    const auto& gpu = service<sconce_gpu>();

    for (int round = 2; round < 102; ++round) {
        save(round);
        for (uint32_t swapped = 0; swapped < 3;) {
            swapped += await_swap();
        }
        REQUIRE(shown(painted) == green);
    }

    // A pool hands out freed places first, so a leak would push a new object's index up.
    sconce_draw draw;
    check(materials.bind(materials.self, painted, nullptr, 0, &draw));
    const sconce_image_desc desc{.width = 1, .height = 1};
    const Owned<sconce_image> image = own(gpu, gpu.create_image, gpu.destroy_image, &desc);
    const Texture another = texture(Picture::filled(1, 1, red));
    CHECK(SCONCE_HANDLE_INDEX(draw.program) < 20);
    CHECK(SCONCE_HANDLE_INDEX(image.get()) < 20);
    CHECK(SCONCE_HANDLE_INDEX(sconce_texture(another)) < 20);
    CHECK(take_codes().empty());
}

} // namespace
} // namespace sconce::test
