#include "rig.hpp"

#include "support/picture.hpp"

#include <sconce/component_lists.h>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <cmath>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

TEST_CASE("each type of field reaches the system as its schema says") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "layers": 4294967295, "components": {"Marker": {
        "flag": false, "mask": 2147483648, "mode": "slow", "range": 2.5, "order": -2147483648,
        "extent": [3, 4], "area": [5, 6, 7, 8], "tint": "#80ff0033", "target": "Later"}}},
        {"name": "Later"})");

    REQUIRE(rig.drawn() == "A");
    const Seen& seen = rig.seen.at("A");
    CHECK(seen.layers == 0xffffffff);
    CHECK(seen.data.flag == 0);
    CHECK(seen.data.mask == 0x80000000);
    CHECK(seen.data.mode == 0);
    CHECK(seen.data.range == 2.5F);
    CHECK(seen.data.height == Probe{}.height);
    CHECK(seen.data.order == INT32_MIN);
    CHECK(seen.data.extent == std::array{3.0F, 4.0F});
    CHECK(seen.data.area == std::array{5.0F, 6.0F, 7.0F, 8.0F});
    CHECK(seen.data.tint[0] == Approx(decode_srgb(0x80)));
    CHECK(seen.data.tint[3] == Approx(0.2));
    CHECK(seen.data.target.id == rig.node("Later").id);
    CHECK(seen.origin.file == rig.folder.path("main.scene"));
    CHECK(seen.origin.line == 2);
    CHECK(rig.take_codes().empty());
}

TEST_CASE("null in an optional field is a NaN or no choice") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"extent": null, "mode": null}}})");

    REQUIRE(rig.drawn() == "A");
    CHECK(std::isnan(rig.seen.at("A").data.extent[0]));
    CHECK(rig.seen.at("A").data.mode == SCONCE_NO_CHOICE);
}

TEST_CASE("a bad value is an error at its place, and leaves out only its component") {
    const std::string member =
        GENERATE(R"("range": "far")", R"("range": null)", R"("range": 1e39)", R"("range": -1)",
                 R"("flag": 1)", R"("mask": -1)", R"("order": 1.5)", R"("order": 2147483648)",
                 R"("mode": "quick")", R"("extent": [1])", R"("tint": "red")", R"("texture": 7)",
                 R"("material": [])", R"("target": 3)");
    CAPTURE(member);
    Rig rig;
    rig.load_nodes(R"({"name": "Car", "children": [{"name": "Wheel", "components": {"Marker": {)"
                   "\n" +
                   member + R"(}, "Badge": {}}}]})");

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN002");
    CHECK(problem.severity == SCONCE_ERROR);
    CHECK(problem.origin.line == 3);
    CHECK(problem.origin.column == member.find(':') + 3);
    CHECK(problem.origin.node == "Car/Wheel");
    CHECK_THAT(problem.message, Contains(member.substr(1, member.find(':') - 2)));

    rig.draw();
    CHECK(rig.runs == "Glow() Badge(Car/Wheel) ");
}

TEST_CASE("a component's own code covers each of its faults") {
    Rig rig;
    rig.load_nodes(R"({"components": {"Glow": {"mode": 3, "target": "Nobody", "range": 0}}},
                      {"components": {"Glow": 5}})");

    CHECK(rig.take_codes() == "TST001 TST001 TST001 TST001");
    CHECK(rig.drawn().empty());
}

TEST_CASE("a bad pose leaves out the node's subtree") {
    const std::string member =
        GENERATE(R"("position": [1])", R"("position": [1, "2"])", R"("scale": 2)",
                 R"("rotation": [0, 0, 0, 0])", R"("rotation": "90")", R"("layers": 4294967296)",
                 R"("enabled": "yes")");
    CAPTURE(member);
    Rig rig;
    rig.load_nodes(R"({"name": "A", )" + member + R"(, "components": {"Marker": {}},
                       "children": [{"components": {"Marker": {}}}]},
                      {"name": "B", "components": {"Marker": {}}})");

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN002");
    CHECK(problem.origin.node == "A");
    CHECK(rig.drawn() == "B");
}

TEST_CASE("an unknown field warns with the nearest name, and the rest is drawn") {
    Rig rig;
    rig.load(R"({"nodes": [{"name": "A", "postion": [1, 1],
                            "components": {"Marker": {"rnge": 1}}}], "Format": 1})");

    const std::vector<Problem> problems = rig.test.take();
    REQUIRE(problems.size() == 3);
    CHECK_THAT(problems[0].fix, Contains("'format'"));
    CHECK_THAT(problems[1].fix, Contains("'position'"));
    CHECK_THAT(problems[2].fix, Contains("'range'"));
    CHECK(problems[2].severity == SCONCE_WARNING);
    CHECK(problems[2].origin.node == "A");
    CHECK(rig.drawn() == "A");
}

TEST_CASE("a component that no plugin offers warns once, however many nodes have it") {
    Rig rig;
    rig.load_nodes(R"({"components": {"Markr": {}}}, {"components": {"Markr": {}}})");

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN004");
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK_THAT(problem.fix, Contains("'Marker'"));
}

TEST_CASE("a file that is no scene fails to load, and says where") {
    const auto [text, words] =
        GENERATE(table<std::string, std::string>({{"{\n\"nodes\": [}", "not valid JSON"},
                                                  {"{\"nodes\": [],\n\"format\": 2}", "format 2"},
                                                  {"\n{\"format\": 1}", "'nodes' is missing"},
                                                  {"{\n\"nodes\": {}}", "must be an array"},
                                                  {"\n[]", "must be an object"}}));
    Rig rig;

    CHECK_THROWS_AS(rig.load(text), Failure);
    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN001");
    CHECK(problem.origin.file == rig.folder.path("main.scene"));
    CHECK(problem.origin.line == 2);
    CHECK_THAT(problem.message, Contains(words));
}

TEST_CASE("comments, trailing commas, a byte order mark and CRLF are read") {
    Rig rig;
    rig.load("\xEF\xBB\xBF{// Level\r\n\"nodes\": [\r\n/* one */ {\"name\": \"A\", "
             "\"components\": {\"Marker\": {},},},],}\r\n");

    CHECK(rig.drawn() == "A");
    CHECK(rig.seen.at("A").origin.line == 3);
}

TEST_CASE("a missing texture is reported once, and leaves out each component that uses it") {
    Rig rig;
    rig.folder.write("art/here.png", Picture::filled(2, 2, {9, 9, 9, 255}).png());
    std::string nodes = R"({"name": "A", "components": {"Marker": {"texture": "art\\here.png"}}},)";
    for (int index = 0; index < 100; ++index) {
        nodes += "\n"
                 R"({"name": "B", "components": {"Marker": {"texture": "gone.png"}}},)";
    }
    rig.load_nodes(nodes);

    const Problem problem = rig.test.take_one();
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK(problem.origin.line == 3);
    CHECK(problem.origin.node == "B");
    REQUIRE(rig.drawn() == "A");
    CHECK(rig.seen.at("A").data.texture.id != 0);
}

TEST_CASE("a material that fails leaves its field null, and the component in") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"material": "gone.material"}}})");

    CHECK(rig.test.take_one().origin.node == "A");
    REQUIRE(rig.drawn() == "A");
    CHECK(rig.seen.at("A").data.material.id == 0);
}

TEST_CASE("equal materials in place are one material") {
    const auto node = [](std::string_view name, std::string_view material) {
        return fmt::format(R"({{"name": "{}", "components": {{"Marker": {{"material": {}}}}}}},)",
                           name, material);
    };
    Rig rig;
    rig.load_nodes(node("A", R"({"shader": "builtin:Unlit", "blend": "additive"})") +
                   node("B", R"({"blend":"additive", /* too */ "shader":"builtin:Unlit"})") +
                   node("C", R"({"shader": "builtin:Unlit"})"));

    REQUIRE(rig.drawn() == "A B C");
    CHECK(rig.seen.at("A").data.material.id != 0);
    CHECK(rig.seen.at("A").data.material.id == rig.seen.at("B").data.material.id);
    CHECK(rig.seen.at("A").data.material.id != rig.seen.at("C").data.material.id);
}

TEST_CASE("a fault inside a material in place has the scene's line and column") {
    Rig rig;
    rig.load_nodes(R"({"name": "A", "components": {"Marker": {"material": {
"shader": "builtin:Unlit", // A comment takes a line too.
"blend": "sparkle"}}}})");

    const Problem problem = rig.test.take_one();
    CHECK(problem.origin.file == rig.folder.path("main.scene"));
    CHECK(problem.origin.line == 4);
    CHECK(problem.origin.column == 10);
    CHECK(problem.origin.node == "A");
}

TEST_CASE("a second node with the same id is an error") {
    Rig rig;
    rig.load_nodes("{\"id\": \"x\"},\n{\"id\": \"x\"}");

    const Problem problem = rig.test.take_one();
    CHECK(problem.code == "SCN005");
    CHECK(problem.origin.line == 3);
    CHECK(problem.origin.node == "[1]");
}

TEST_CASE("a component whose field lies outside its data is not offered") {
    static constexpr float number = 0;
    static constexpr sconce_field field{"place", "", SCONCE_FIELD_VEC2, 0};
    static constexpr sconce_component faulty{.data_size = sizeof number,
                                             .name = "Faulty",
                                             .defaults = &number,
                                             .fields = &field,
                                             .field_count = 1};
    Rig rig;
    rig.test.context().contribute(faulty);

    rig.load_nodes(R"({"components": {"Faulty": {"place": [1, 2]}}})");
    rig.draw();

    CHECK(rig.take_codes() == "SCN011 SCN004");
}

TEST_CASE("a list whose items refer to an asset or a node is not offered") {
    const uint32_t type =
        GENERATE(as<uint32_t>(), SCONCE_FIELD_FLOAT, SCONCE_FIELD_NODE, SCONCE_FIELD_TEXTURE,
                 SCONCE_FIELD_MATERIAL, SCONCE_FIELD_TARGET, SCONCE_FIELD_ASSET,
                 SCONCE_FIELD_FRAME_LIST, SCONCE_FIELD_MATERIAL_LIST, SCONCE_FIELD_PART);
    static constexpr sconce_part zeros{};
    const sconce_field field{.name = "held", .summary = "", .type = type, .kind = "font"};
    const sconce_component item{.data_size = sizeof zeros,
                                .name = "a thing",
                                .defaults = &zeros,
                                .fields = &field,
                                .field_count = 1};
    const sconce_component things{
        .data_size = sizeof(sconce_list), .name = "Things", .defaults = &zeros};
    const sconce_component_list list{.max_count = 1, .component = "Things", .item = &item};
    Rig rig;
    rig.test.context().contribute(list);
    rig.test.context().contribute(things);

    rig.load_nodes(R"({"components": {"Things": [{}]}})");
    rig.draw();

    CAPTURE(type);
    CHECK(rig.take_codes() == (type == SCONCE_FIELD_FLOAT ? "" : "SCN011 SCN004"));
}

TEST_CASE("a scene is known by its extension in any case, or by its content") {
    Rig rig;
    const auto& imports = rig.test.service<sconce_imports>();
    const auto describe = [&](std::string_view name, std::string_view text) {
        std::string facts;
        imports.describe(imports.self, rig.folder.write(name, text).c_str(), append_to(facts));
        return facts;
    };
    const std::string three = R"({"nodes": [{"children": [{}]}, {}]})";

    CHECK(describe("A.SCENE", three) == R"({"kind": "scene", "nodes": 3})");
    CHECK(describe("level.json", three) == R"({"kind": "scene", "nodes": 3})");
    CHECK_THAT(describe("a.json", R"({"asset": {}, "nodes": []})"), !Contains(R"("scene")"));
    rig.test.take();
}
