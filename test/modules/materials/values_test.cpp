#include "support/allocations.hpp"
#include "workshop.hpp"

#include <catch2/catch.hpp>

#include <cmath>

extern "C" int use_values_from_c(sconce_context* context, sconce_material material);

namespace sconce::test {
namespace {

using Catch::Contains;

constexpr const char* every_type = R"(
uniform float Real;  // @default(0.5)
uniform int Whole;   // @instance @default(7)
uniform bool Truth;  // @default(true)
uniform vec2 Pair;   // @default(1, 2)
uniform vec3 Triple; // @instance @default(1, 2, 3)
uniform vec4 Quad;   // @default(1, 2, 3, 4)
uniform vec4 Paint;  // @color @default(1, 0, 0, 1)
uniform sampler2D Mask;)";

struct Typed : Workshop {
    Material with(const std::string& parameters) const {
        return material("a.material",
                        R"({"shader": "a.glsl", "parameters": {)" + parameters + "}}");
    }

    Material plain = material("a.glsl", painting("Paint.rgb", declaring(every_type)));
    const sconce_materials& table = service<sconce_materials>();
};

TEST_CASE_METHOD(Typed, "each type is set, read back, and reset to its default") {
    const auto cycle = [&]<class T>(const char* name, T initial, T given) {
        INFO(name);
        CHECK(plain.get<T>(name) == initial);
        plain.set(name, given);
        CHECK(plain.get<T>(name) == given);
        CHECK(plain.reset(name));
        CHECK(plain.get<T>(name) == initial);
        CHECK_FALSE(plain.reset(name));
    };

    cycle("Real", 0.5F, -3.0F);
    cycle("Whole", 7, INT32_MIN);
    cycle("Truth", true, false);
    cycle("Pair", Vec2{1, 2}, Vec2{5, 6});
    cycle("Triple", Vec3{1, 2, 3}, Vec3{5, 6, 7});
    cycle("Quad", Vec4{1, 2, 3, 4}, Vec4{5, 6, 7, 8});
    cycle("Paint", Color{1, 0, 0, 1}, Color{0, 2, 0, 0.5F});
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Typed, "one lane is set, and the others stay as they are in effect") {
    const Material written = with(R"("Quad": [9, 8, 7, 6])");

    plain.set_lane("Quad", 3, 0);
    written.set_lane("Quad", 1, 0);

    CHECK(plain.get<Vec4>("Quad") == Vec4{1, 2, 3, 0});
    CHECK(written.get<Vec4>("Quad") == Vec4{9, 0, 7, 6});
}

TEST_CASE_METHOD(Typed, "a refused value leaves no entry") {
    const auto [name, value] = GENERATE(Catch::Generators::table<const char*, sconce_value>({
        {"real", sconce_float(1)},
        {"Quad", sconce_color(0, 0, 0, 1)},
        {"Paint", sconce_vec4(0, 0, 0, 1)},
        {"Triple", sconce_vec2(0, 0)},
        {"Triple", sconce_vec4(0, 0, 0, 0)},
        {"Truth", sconce_int(1)},
        {"Whole", sconce_bool(1)},
        {"Whole", sconce_float(1)},
        {"Real", sconce_int(1)},
        {"Real", sconce_float(NAN)},
        {"Paint", sconce_color(0, 0, 0, INFINITY)},
        {"Whole", sconce_int(int64_t{INT32_MAX} + 1)},
        {"Whole", sconce_int(int64_t{INT32_MIN} - 1)},
        {"Truth", sconce_value{.type = SCONCE_VALUE_BOOL, .integer = 2}},
        {"Real", sconce_value{.type = 99}},
        {"Mask", sconce_value{.type = SCONCE_VALUE_TEXTURE}},
    }));

    CHECK_THROWS(plain.set(name, value));

    const Problem problem = take_one();
    CHECK(problem.code == "SHD022");
    CHECK_THAT(problem.message, Contains(name) && Contains("a.glsl"));
    CHECK_FALSE(plain.reset(name));
}

TEST_CASE_METHOD(Typed, "a getter of the wrong type and a lane that is not there are refused") {
    CHECK_THROWS(plain.get<Vec4>("Paint"));
    CHECK_THROWS(plain.get<Color>("Quad"));
    CHECK_THROWS(plain.get<int32_t>("Truth"));
    CHECK_THROWS(plain.get("Mask", SCONCE_VALUE_TEXTURE));
    CHECK_THROWS(plain.set_lane("Pair", 2, 0));
    CHECK_THROWS(plain.set_lane("Whole", 0, 0));

    CHECK(take_codes() == "SHD022 SHD022 SHD022 SHD022 SHD022 SHD022");
}

TEST_CASE_METHOD(Typed, "C sets, gets and resets values") {
    CHECK(use_values_from_c(context().get(), plain) == 0);

    CHECK(take_codes() == "SHD022 SHD022 SHD022 SHD022");
    CHECK(shown(plain) == yellow);
}

TEST_CASE_METHOD(Typed, "a value is written plainly or with its type") {
    const Material written =
        with(R"("Real": {"float": 2}, "Whole": 3, "Paint": {"color": "#0000ff"})");

    CHECK(written.get<float>("Real") == 2);
    CHECK(written.get<int32_t>("Whole") == 3);
    CHECK(shown(written) == blue);
    CHECK(written.reset("Paint"));
    CHECK(shown(written) == red);
}

TEST_CASE_METHOD(Typed, "a value of another type or name is inactive, and can be reset") {
    const Material written = with(R"("Paint": {"vec4": [0, 1, 0, 1]}, "Gone": 1)");

    CHECK(take_codes() == "SHD021 SHD021");
    CHECK(shown(written) == red);
    CHECK(written.reset("Paint"));
    CHECK(written.reset("Gone"));
}

TEST_CASE_METHOD(Typed, "parameters are listed as declared, with their instance numbers") {
    std::string listed;
    sconce_parameter parameter;
    for (uint32_t index = 0; table.parameter(table.self, plain, index, &parameter) == SCONCE_OK;
         ++index) {
        const bool instance = parameter.instance != SCONCE_NOT_INSTANCE;
        listed += std::string(value_type_names[parameter.value.type]) + " " + parameter.name +
                  (instance ? std::to_string(parameter.instance) : "") + ";";
    }

    CHECK(listed == "float Real;int Whole0;bool Truth;vec2 Pair;vec3 Triple1;vec4 Quad;"
                    "color Paint;texture Mask;");
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Typed, "values stand in for one draw, and cost no allocation") {
    const Material effect =
        material("effect.glsl", "#pragma domain post\n" + declaring(every_type) +
                                    "\nvoid fragment() { sconce_out = Paint; }");
    const std::array<sconce_named_value, 3> values{{{sconce_color(0, 1, 0, 1), "Paint"},
                                                    {sconce_vec4(0, 0, 1, 1), "Paint"},
                                                    {sconce_float(1), "Nothing"}}};
    const auto with_values = [&](const View& view) {
        view.add_effect(effect, std::span(values).first(1));
    };

    CHECK(render({1, 1}, {}, with_values).at(0, 0) == green);
    CHECK(render({1, 1}, {}, [&](const View& view) { view.add_effect(effect); }).at(0, 0) == red);

    sconce_draw draw;
    effect.set("Real", 1.0F);
    const size_t before = allocations();
    effect.set("Real", 2.0F);
    const sconce_status status =
        table.bind(table.self, effect, values.data(), values.size(), &draw);
    const size_t made = allocations() - before;
    CHECK(status == SCONCE_OK);
    CHECK(made == 0);
}

TEST_CASE_METHOD(Workshop, "a shader that is loaded as a material is shared") {
    const Material first = material("a.glsl", painting("vec3(1, 0, 0)"));
    const Material second = renderer.load_material(files.path("./a.glsl").c_str());

    CHECK(sconce_material(first).id == sconce_material(second).id);
}

TEST_CASE_METHOD(Workshop, "a material switches variants on, in any order") {
    files.write("a.glsl", painting("vec3(R, G, 0)", "#pragma variant WARM\n#pragma variant LEAFY\n"
                                                    "#ifdef WARM\n#define R 1\n#else\n#define R 0\n"
                                                    "#endif\n#ifdef LEAFY\n#define G 1\n#else\n"
                                                    "#define G 0\n#endif"));
    const Material one = material("1.material", R"({"shader": "a.glsl", "variants": ["LEAFY"]})");
    const Material both =
        material("2.material", R"({"shader": "a.glsl", "variants": ["WARM", "LEAFY", "WARM"]})");

    CHECK(shown(one) == green);
    CHECK(shown(both) == yellow);

    CHECK_THROWS(material("3.material", "{\"shader\": \"a.glsl\",\n\"variants\": [\"WORM\"]}"));
    const Problem problem = take_one();
    CHECK(problem.code == "SHD025");
    CHECK(problem.origin.file == files.path("3.material"));
    CHECK(problem.origin.line == 2);
    CHECK_THAT(problem.fix, Contains("WARM"));
}

TEST_CASE_METHOD(Workshop, "a built-in takes no variants") {
    CHECK_THROWS(material("a.material", R"({"shader": "builtin:Unlit", "variants": ["GREY"]})"));

    const Problem problem = take_one();
    CHECK(problem.code == "AST006");
    CHECK(problem.origin.file == files.path("a.material"));
}

TEST_CASE_METHOD(Workshop, "a sampler's default lies beside its shader") {
    files.write("shaders/grain.png", png_of(green));
    files.write("grain.png", png_of(blue));
    files.write("shaders/a.glsl",
                painting("texture(Grain, sconce_local).rgb",
                         declaring("uniform sampler2D Grain; // @default(grain.png)")));
    const Material own = material(
        "a.material", R"({"shader": "shaders/a.glsl", "parameters": {"Grain": "grain.png"}})");

    CHECK(shown(own) == blue);
    CHECK(own.reset("Grain"));
    CHECK(shown(own) == green);
}

TEST_CASE_METHOD(Workshop, "a description tells how far a material reaches") {
    const auto& materials = service<sconce_materials>();
    const auto describe = [&](const Material& described) {
        sconce_material_info info;
        check(materials.describe(materials.self, described, "sprite", nullptr, &info));
        return info;
    };
    const Material grown = material(
        "grown.glsl",
        painting("vec3(1)", declaring("uniform float Other; // @instance\n"
                                      "uniform float Rim; // @instance @expand @default(2)")));
    const Material moved = material(
        "moved.glsl",
        painting("vec3(1)", "#pragma keeps_opaque\nvoid vertex() { sconce_position.x += 1.0; }"));

    CHECK(describe(grown).expand == 2);
    CHECK(describe(grown).expand_instance == 1);
    grown.set("Rim", -1.0F);
    CHECK(describe(grown).expand == 0);
    CHECK(describe(grown).moves == 0);
    CHECK(describe(moved).moves == 1);
    CHECK(describe(moved).hides == 0);
}

} // namespace
} // namespace sconce::test
