#include "rig.hpp"
#include "shaders.hpp"

#include <sconce/sconce.hpp>

#include <catch2/catch.hpp>

#include <bit>
#include <cmath>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Words = std::vector<uint32_t>;

namespace {

uint32_t word(float value) {
    return std::bit_cast<uint32_t>(value);
}

/// The node A has a material with a parameter of each kind. Its overrides are on line 3.
class Shaded : public Rig {
public:
    explicit Shaded(const std::string& overrides = "{}") {
        folder.write("a.glsl", sprite_shader(numbered_floats(9) + R"(
            uniform int Count; // @instance
            uniform vec4 Lanes; // @instance @default(1, 2, 3, 4)
            uniform vec4 Glow; // @instance @color
            uniform float Shared;)"));
        load_nodes(
            R"({"name": "A", "components": {"Marker": {"material": {"shader": "a.glsl", "parameters": {"P1": 7}}},
            "MaterialOverride": )" +
            overrides + "}}");
    }

    sconce_status put(const char* name, const Value& value) const {
        return scenes.set_override(scenes.self, node("A"), name, &value);
    }

    template <class T>
    T value(const char* name) const {
        sconce_value out;
        check(scenes.get_override(scenes.self, node("A"), name, Value(T{}).type, &out));
        return Value(out).as<T>();
    }

    bool reset(const char* name) const {
        uint32_t had_entry = 0;
        check(scenes.reset_override(scenes.self, node("A"), name, &had_entry));
        return had_entry != 0;
    }

    Words packed() {
        check(draw());
        return seen.at("A").overrides;
    }
};

constexpr const char* eight =
    R"("P0": 0, "P1": 1, "P2": 2, "P3": 3, "P4": 4, "P5": 5, "P6": 6, "P7": 7)";

} // namespace

TEST_CASE("overrides reach a system packed by their parameters' numbers") {
    Shaded rig(R"({"Count": -3, "P2": {"float": 0.5}})");
    CHECK(rig.packed() == Words{1U << 2 | 1U << 9, word(0.5F), static_cast<uint32_t>(-3)});

    check(rig.put("P2", 0.25F));
    check(rig.set(rig.node("A"), "MaterialOverride.P0", "4"));
    CHECK(rig.reset("Count"));
    CHECK(rig.packed() == Words{1U | 1U << 2, word(4), word(0.25F)});

    check(rig.set(rig.node("A"), "MaterialOverride", "null"));
    CHECK(rig.packed().empty());
    CHECK(rig.take_codes().empty());
}

TEST_CASE("each component gets the overrides that its own material has") {
    Shaded rig(R"({"P3": 1, "P4": 2})");
    rig.folder.write("b.glsl", sprite_shader("uniform float P4; // @instance"));
    check(rig.set(rig.node("A"), "Badge", R"({"material": "b.glsl", "order": 1})"));
    check(rig.put("P4", 3.0F));

    CHECK(rig.packed() == Words{1, word(3)});
    check(rig.set(rig.node("A"), "Badge.order", "-1"));
    CHECK(rig.packed() == Words{1U << 3 | 1U << 4, word(1), word(3)});
}

TEST_CASE("a node gets the default, then the material's value, then its own") {
    Shaded rig;
    CHECK(rig.value<float>("P0") == 0);
    CHECK(rig.value<float>("P1") == 7);

    check(rig.put("P1", 2.0F));
    CHECK(rig.get(rig.node("A"), "MaterialOverride.P1") == "2");
    CHECK(rig.reset("P1"));
    CHECK_FALSE(rig.reset("P1"));
    CHECK(rig.value<float>("P1") == 7);

    check(rig.scenes.set_override_lane(rig.scenes.self, rig.node("A"), "Lanes", 2, 9));
    CHECK(rig.value<Vec4>("Lanes") == Vec4{1, 2, 9, 4});
    CHECK_THROWS_AS(rig.value<Color>("Lanes"), Failure);
    CHECK(rig.scenes.set_override_lane(rig.scenes.self, rig.node("A"), "P0", 0, 9) != SCONCE_OK);
    CHECK(rig.take_codes() == "SCN013 SCN013");
}

TEST_CASE("a bad override fails the call and changes nothing") {
    const auto [name, value, code] = GENERATE(
        table<const char*, Value, std::string>({{"Nothing", Value(1.0F), "SCN012"},
                                                {"P0", Value(1), "SCN013"},
                                                {"P0", Value(NAN), "SCN013"},
                                                {"Count", Value(int64_t{1} << 31), "SCN013"},
                                                {"Count", Value(true), "SCN013"},
                                                {"Lanes", Value(Color{}), "SCN013"},
                                                {"Glow", Value(Vec4{}), "SCN013"},
                                                {"Shared", Value(1.0F), "SCN014"}}));
    Shaded rig(R"({"P0": 1})");

    CHECK(rig.put(name, value) != SCONCE_OK);
    CHECK(rig.take_codes() == code);
    CHECK(rig.get(rig.node("A"), "MaterialOverride") == R"({"P0": {"float": 1}})");
}

TEST_CASE("a bad override in a file is located, leaves out only itself, and survives a save") {
    const auto [entry, code, severity] = GENERATE(table<std::string, std::string, uint32_t>(
        {{R"("Cuont": 1)", "SCN012", SCONCE_WARNING},
         {R"("Count": {"bool": true})", "SCN012", SCONCE_WARNING},
         {R"("Count": 0.5)", "SCN013", SCONCE_ERROR},
         {R"("Lanes": [1, 2])", "SCN013", SCONCE_ERROR},
         {R"("Shared": 1)", "SCN014", SCONCE_ERROR}}));
    Shaded rig("{" + entry + R"(, "P0": 2})");

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == code);
    CHECK(problem.severity == severity);
    CHECK(problem.origin.line == 3);
    CHECK(problem.origin.node == "A");
    CHECK((problem.fix.find("'Count'?") != std::string::npos) == entry.starts_with("\"Cuont"));
    CHECK(rig.packed() == Words{1, word(2)});

    rig.save();
    rig.load_file(rig.folder.path("saved.scene"));
    CHECK_THAT(rig.get(rig.node("A"), "MaterialOverride"), Contains(entry));
    CHECK(rig.take_codes() == code);
}

TEST_CASE("a ninth override is refused, however it comes") {
    Shaded rig(std::string("{") + eight + R"(, "P8": 8})");
    CHECK(rig.test.take_one().origin.line == 3);
    CHECK(rig.packed().at(0) == 0xff);

    const sconce_node node = rig.node("A");
    CHECK(rig.put("Count", 1) == SCONCE_TOO_LARGE);
    CHECK(rig.set(node, "MaterialOverride.P8", "1") == SCONCE_TOO_LARGE);
    CHECK(rig.tween(node, "MaterialOverride.P8", {}) == SCONCE_TOO_LARGE);
    CHECK(rig.animate(node, R"({"property": "MaterialOverride.P8", "keys": [[0, 1]]})") ==
          SCONCE_TOO_LARGE);
    CHECK(rig.take_codes() == "SCN015 SCN015 SCN015 SCN015");

    check(rig.put("P0", 5.0F));
    CHECK(rig.reset("P0"));
    CHECK(rig.packed().at(0) == 0x1fe);
}

TEST_CASE("overrides of a material that failed say nothing more") {
    Rig rig;
    rig.load_nodes(
        R"({"components": {"Marker": {"material": "builtin:Nothing"}, "MaterialOverride": {"P0": 1}}})");

    CHECK(rig.test.take().size() == 1);
    CHECK_THAT(rig.save(), Contains(R"("P0": 1)"));
}

TEST_CASE("values and animations wait while their parameter is away or retyped") {
    Shaded rig(R"({"P0": 2})");
    check(rig.animate(rig.node("A"),
                      R"({"property": "MaterialOverride.P2", "keys": [[0, 0], [1, 4]]})"));
    const std::string retyped = "uniform int P0; // @instance\nuniform int P2; // @instance\n";
    const std::string other = GENERATE_COPY(as<std::string>(), "", retyped);

    CHECK(rig.edit("a.glsl", sprite_shader(other + "uniform float P1;")).empty());
    rig.set_time(0.5);
    CHECK(rig.packed().empty());
    CHECK_THAT(rig.save(), Contains(R"("float": 2)") && Contains(R"("float": 4)"));

    rig.edit("a.glsl", sprite_shader("uniform float P2; // @instance\nuniform float P1;\n"
                                     "uniform float P0; // @instance"));
    rig.set_time(0.75);
    CHECK(rig.packed() == Words{3, word(3), word(2)});
}

TEST_CASE("a copy has values of its own") {
    Shaded rig(R"({"P0": 1})");
    check(rig.set(rig.node("A"), "Marker.target", R"("A")"));
    check(rig.tween(rig.node("A"), "MaterialOverride.P2", {.to = sconce_float(8)}));
    Owned<sconce_scene> other =
        own(rig.scenes, rig.scenes.copy, rig.scenes.destroy, rig.scene.get());

    check(rig.put("P0", 2.0F));
    rig.set_time(1);
    CHECK(rig.packed() == Words{5, word(2), word(8)});

    rig.scene = std::move(other);
    rig.set_time(0.5);
    CHECK(rig.packed() == Words{5, word(1), word(4)});
    CHECK(rig.seen.at("A").data.target.id == rig.node("A").id);
}

TEST_CASE("100,000 nodes with overrides load, each with its own value") {
    Rig rig;
    rig.folder.write("a.glsl", sprite_shader("uniform int Count; // @instance"));
    std::string nodes;
    for (int index = 0; index < 100000; ++index) {
        nodes +=
            R"({"components": {"Marker": {"material": "a.glsl"}, "MaterialOverride": {"Count": )" +
            std::to_string(index) + "}}},";
    }
    rig.load_nodes(nodes);

    size_t right = 0;
    rig.on_extract = [&](std::string_view, const sconce_extraction& extraction) {
        for (size_t index = 0; index < extraction.count; ++index) {
            right += extraction.instances[index].overrides[1] == index ? 1 : 0;
        }
        return SCONCE_OK;
    };
    check(rig.draw());
    CHECK(right == 100000);
}
