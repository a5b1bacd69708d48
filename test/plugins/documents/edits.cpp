// What an edit does to a text, and which edits are refused.
#include "desk.hpp"
#include "support/picture.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr const char* lamp_scene = R"({"format": 1, "nodes": [
  {"name": "Lamp", "components": {"Light2D": {"range": 6}}},
  {"name": "Wall", "components": {"Sprite": {}}}],
 "animations": [{"node": "Lamp", "property": "Light2D.intensity", "keys": [[0, 1], [1, 2]]}]})";

constexpr const char* flat_shader = R"(#pragma sconce abi 1
#pragma domain sprite
#pragma material
uniform float Gain; // @default(1)
#pragma end
void fragment() {
    sconce_out = sconce_sample() * Gain;
}
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A kind that takes any JSON.
constexpr sconce_document_kind notes{
    .name = "notes",
    .extension = ".notes",
    .validate = [](void*, const char*, const char*) -> sconce_status { return SCONCE_OK; }};

struct Notes : Desk {
    Notes() { context().contribute(notes); }

    std::string after(std::string_view text, uint32_t operation, const std::string& pointer,
                      const std::string& value = {}) {
        const Opened file = open("a.NOTES", text);
        return file.edit(operation, pointer, value) && file.save() ? contents_of(file.path)
                                                                   : take_codes();
    }
};

/// A container or a scalar, of up to `depth` levels.
Json random_value(Random& random, int depth) {
    constexpr const char* words[] = {"a", "b/c", "~", "\"],", "// é", "", "-x"};
    const int choice = random.below(depth > 0 ? 6 : 2);
    if (choice < 2) {
        return choice == 0 ? Json(random.below(99)) : Json(words[random.below(7)]);
    }

    Json value = choice < 4 ? Json::array() : Json::object();
    for (int count = random.below(4); count > 0; --count) {
        if (choice < 4) {
            value.items().push_back(random_value(random, depth - 1));
        } else {
            value.set(words[random.below(7)], random_value(random, depth - 1));
        }
    }
    return value;
}

std::string token_of(const std::string& key) {
    std::string token = "/";
    for (const char letter : key) {
        token += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    }
    return token;
}

struct PlainEdit {
    uint32_t operation = SCONCE_EDIT_SET;
    std::string pointer;
    Json value;
};

/// The plain twin of an edit: changes some container in `tree`, and says how.
void edit_tree(Random& random, Json& tree, PlainEdit& edit) {
    const bool array = tree.is(Json::Type::array);
    const std::vector<Json>& children = array ? tree.items() : tree.members();
    const int index = random.below(static_cast<int>(children.size()) + 1);
    const bool past = index == static_cast<int>(children.size());
    const std::string key = past ? "new" + std::to_string(index) : children[index].key();
    edit.pointer += array ? "/" + std::to_string(index) : token_of(key);

    const bool nested =
        !past && (children[index].is(Json::Type::array) || children[index].is(Json::Type::object));
    if (nested && random.below(4) > 0) {
        edit_tree(random, array ? tree.items()[index] : *tree.find(key), edit);
        return;
    }

    edit.operation = past ? SCONCE_EDIT_ADD : random.below(3);
    if (!array && edit.operation == SCONCE_EDIT_REMOVE) {
        tree.erase(key);
    } else if (!array) {
        tree.set(key, edit.value);
    } else if (edit.operation == SCONCE_EDIT_SET) {
        tree.items()[index] = edit.value;
    } else if (edit.operation == SCONCE_EDIT_ADD) {
        tree.items().insert(tree.items().begin() + index, edit.value);
    } else {
        tree.items().erase(tree.items().begin() + index);
    }
}

} // namespace

TEST_CASE_METHOD(Notes, "an edit changes only its own place in the text") {
    const std::string text =
        "{\r\n\t\"a\": [1.0, 1e3,  0.10000000000000001],\r\n\t\"id\": 18446744073709551615\r\n}";

    CHECK(after(text, SCONCE_EDIT_SET, "/a/1", "2") == replaced(text, "1e3", "2"));
    CHECK(after(text, SCONCE_EDIT_ADD, "/a/0", "2") == replaced(text, "[", "[2, "));
    CHECK(after(text, SCONCE_EDIT_ADD, "/a/-", "2") == replaced(text, "]", ", 2]"));
    CHECK(after(text, SCONCE_EDIT_REMOVE, "/a/0") == replaced(text, "1.0, ", ""));
    CHECK(after(text, SCONCE_EDIT_SET, "/b", "9007199254740993") ==
          replaced(text, "615", "615,\r\n\t\"b\": 9007199254740993"));
}

TEST_CASE_METHOD(Notes, "an edit makes the objects and arrays that its pointer lacks") {
    CHECK(after("{}", SCONCE_EDIT_SET, "/a/b", "1") == R"({"a": {"b": 1}})");
    CHECK(after("{}", SCONCE_EDIT_ADD, "/a/-", "1") == R"({"a": [1]})");
    CHECK(after("{}", SCONCE_EDIT_SET, "/~01/~1", "1") == R"({"~1": {"/": 1}})");
}

TEST_CASE_METHOD(Notes, "a pointer that is malformed or leads nowhere is refused") {
    const char* pointer = GENERATE("a", "/~2", "/~", "/a/1", "/a/00", "/a/+0", "/a/x", "/a/-/x",
                                   "/a/0/x", "/b/3/x", "/a/99999999999999999999");
    CAPTURE(pointer);
    CHECK(after(R"({"a": [1]})", SCONCE_EDIT_SET, pointer, "1") == "AST102");
    CHECK(after(R"({"a": [1]})", SCONCE_EDIT_REMOVE, pointer) == "AST102");
}

TEST_CASE_METHOD(Notes, "a save drops comments, trailing commas and the byte order mark") {
    const std::string text = "\xEF\xBB\xBF// head\n{\n  /* a,\n b */\n  \"a\": \"//\\\"\", // c\n"
                             "  \"b\": [1, /**/ ],\n} // tail";

    CHECK(after(text, SCONCE_EDIT_SET, "/b/0", "1") == text);
    CHECK(take_codes().empty());
    CHECK(after(text, SCONCE_EDIT_SET, "/b/0", "2") == "{\n  \"a\": \"//\\\"\",\n  \"b\": [2 ]\n}");
    CHECK(take_codes() == "AST108");
}

TEST_CASE_METHOD(Notes, "edits of the text agree with the same edits of a tree") {
    Random random(GENERATE(1, 2, 3, 4));
    Json tree = Json::object({{"a", random_value(random, 3)}, {"b", random_value(random, 3)}});
    const Opened file = open("a.notes", random.below(2) == 0 ? tree.pretty() : tree.dump());

    for (int step = 0; step < 200; ++step) {
        PlainEdit edit{.value = random_value(random, 3)};
        edit_tree(random, tree, edit);
        CAPTURE(step, edit.operation, edit.pointer);

        REQUIRE(file.edit(edit.operation, edit.pointer, edit.value.dump()));
        REQUIRE(file.get() == tree.dump());
    }
}

TEST_CASE_METHOD(Desk, "an edit that adds an error is refused, and changes nothing") {
    const Opened file = open("a.scene", lamp_scene);
    const std::string before = file.get();
    const auto [operation, pointer, value, codes] =
        GENERATE(table<uint32_t, const char*, const char*, const char*>({
            {SCONCE_EDIT_SET, "/nodes/0/components/Light2D/range", "-1", "LGT001 AST103"},
            {SCONCE_EDIT_SET, "/nodes/1/position", "\"left\"", "SCN002 AST103"},
            {SCONCE_EDIT_SET, "/nodes/1/components/MaterialOverride/Typo", "1", "SCN012 AST103"},
            {SCONCE_EDIT_SET, "/nodes/1/instance", "\"a.scene\"", "SCN040 AST103"},
            {SCONCE_EDIT_SET, "/format", "2", "SCN001 AST103"},
            {SCONCE_EDIT_SET, "/format", "{", "AST107"},
            {SCONCE_EDIT_REMOVE, "/nodes/0", "", "SCN005 AST103"},
            {SCONCE_EDIT_REMOVE, "", "", "AST102"},
        }));

    CHECK_FALSE(file.edit(operation, pointer, value));
    CHECK(take_codes() == codes);
    CHECK(file.get() == before);
    CHECK(file.info().state == 0);
    CHECK(file.info().undo_steps == 0);
}

TEST_CASE_METHOD(Desk, "edits that are only valid together make one step") {
    const Opened file = open("a.scene", lamp_scene);
    const sconce_edit both[] = {{.pointer = "/nodes/0/name", .value = "\"Sun\""},
                                {.pointer = "/animations/0/node", .value = "\"Sun\""}};

    CHECK(file.table.edit(file.table.self, file.handle, both, 1, sizeof both[0], 0) != SCONCE_OK);
    CHECK(file.table.edit(file.table.self, file.handle, both, 2, sizeof both[0], 0) == SCONCE_OK);
    CHECK(file.info().undo_steps == 1);
}

TEST_CASE_METHOD(Desk, "unknown fields, absent components and missing files survive a save") {
    const std::string text = R"({"mine": [1.50], "nodes": [{"name": "A", "components":
        {"Fog": {"density": 1e-3}, "Sprite": {"texture": "gone.png", "glow": null}}}]})";
    const Opened file = open("a.scene", text);

    REQUIRE(file.set("/nodes/0/name", "\"B\""));
    REQUIRE(file.save());
    CHECK(contents_of(file.path) == replaced(text, "\"A\"", "\"B\""));
}

TEST_CASE_METHOD(Desk, "a scene with errors is mended one at a time, and gains none") {
    const Opened file = open("a.scene", R"({"format": 9, "nodes": [
        {"name": "A", "scale": "big"},
        {"name": "B", "components": {"Light2D": {"range": -1, "intensity": -1}}},
        {"name": "C"}]})");

    CHECK_FALSE(file.set("/nodes/2/name", "\"D\""));
    CHECK(take_codes() == "SCN001 AST103");
    CHECK(file.set("/format", "1"));
    CHECK(file.set("/nodes/0/name", "\"Z\""));
    for (const Problem& problem : take()) {
        CHECK(problem.severity == SCONCE_WARNING);
    }

    CHECK_FALSE(file.set("/nodes/0/scale", "\"huge\""));
    CHECK_FALSE(file.set("/nodes/2/scale", "\"big\""));
    CHECK(file.set("/nodes/1/components/Light2D/range", "1"));
    CHECK(file.set("/nodes/1/components/Light2D/intensity", "1"));
    CHECK(file.table.validate(file.table.self, file.handle, 0) == SCONCE_INVALID);
    CHECK(file.edit(SCONCE_EDIT_REMOVE, "/nodes/0/scale"));
    CHECK(file.table.validate(file.table.self, file.handle, 0) == SCONCE_OK);
}

TEST_CASE_METHOD(Desk, "of several edits, any may be the one that keeps an error") {
    const Opened file = open("a.scene", R"({"nodes": [
        {"name": "A"},
        {"name": "B", "scale": "big"},
        {"name": "C"}]})");
    const sconce_edit edits[] = {{.pointer = "/nodes/2/name", .value = "\"Z\""},
                                 {.pointer = "/nodes/0/name", .value = "\"X\""},
                                 {.pointer = "/nodes/1/scale", .value = "\"huge\""}};

    CHECK(file.table.edit(file.table.self, file.handle, edits, 3, sizeof edits[0], 0) != SCONCE_OK);
    CHECK(file.table.edit(file.table.self, file.handle, edits, 2, sizeof edits[0], 0) == SCONCE_OK);
}

TEST_CASE_METHOD(Desk, "a material is validated against its shader") {
    const Opened file =
        open("a.material", R"({"shader": "builtin:Flash", "blend": "odd", "variants": [1],
                               "parameters": {"Old": 1}})");

    CHECK_FALSE(file.set("/blend", "\"odder\""));
    CHECK(file.set("/blend", "\"additive\""));
    CHECK(file.edit(SCONCE_EDIT_REMOVE, "/variants"));
    CHECK(file.set("/parameters/Flash", "0.5"));
    CHECK(file.set("/mine", "1"));

    CHECK_FALSE(file.set("/parameters/Flash", "[1, 2]"));
    CHECK_FALSE(file.set("/parameters/Flsh", "1"));
    CHECK_FALSE(file.set("/shader", "\"gone.glsl\""));
    CHECK(file.set("/shader", "\"builtin:Outline\""));
    CHECK(file.get("/parameters") == R"({"Old": 1, "Flash": 0.5})");
}

TEST_CASE_METHOD(Desk, "a shader is plain text, and is validated by the compiler") {
    const Opened file = open("a.glsl", flat_shader);

    CHECK_FALSE(file.set("", replaced(flat_shader, "* Gain", "* Gian")));
    CHECK(take().front().origin.line == 7);
    CHECK_FALSE(file.set("", "no domain"));
    CHECK(open("include.glsl", "float a;").set("", "float b;"));
    take();
    CHECK_FALSE(file.set("/0", "x"));
    CHECK(take_codes() == "AST102");

    const std::string renamed = replaced(replaced(flat_shader, "Gain", "Power"), "Gain", "Power");
    REQUIRE(file.set("", renamed));
    CHECK(file.get() == renamed);

    // A material is judged against the unsaved shader.
    const Opened material = open("a.material", R"({"shader": "a.glsl"})");
    CHECK(material.set("/parameters/Power", "2"));
    CHECK_FALSE(material.set("/parameters/Gain", "2"));
}

TEST_CASE_METHOD(Desk, "a file that is not JSON is replaced whole, or not at all") {
    const Opened file = open("a.scene", "<<<<<<< HEAD\n{}");

    CHECK_FALSE(file.set("/nodes", "[]"));
    CHECK(take_codes() == "AST107");
    CHECK(file.set("", R"({"nodes": []})"));
    CHECK(file.undo());
    CHECK(file.info().state == 0);
}

TEST_CASE_METHOD(Desk, "a new file is started by setting all of it") {
    const Opened file(*this, scratch.path("levels/new.scene"));
    CHECK(file.info().state == SCONCE_DOCUMENT_ABSENT);
    CHECK_FALSE(file.set("/nodes", "[]"));
    CHECK(take_codes() == "AST100");

    REQUIRE(file.set("", R"({"nodes": []})"));
    CHECK_FALSE(file.undo());
    REQUIRE(file.save());
    CHECK(contents_of(file.path) == "{\n  \"nodes\": []\n}\n");
}

TEST_CASE_METHOD(Desk, "a .meta keeps its id, and an image is no document") {
    const std::string image = scratch.write("a.png", Picture::filled(2, 2, red).png());
    const Opened file = open("a.png.meta", R"({"id": "1b4e28ba-2fa1-41d2-883f-0016d3cca427"})");

    CHECK(file.set("/settings/filter", "\"nearest\""));
    CHECK_FALSE(file.set("/settings/filter", "\"blurry\""));
    CHECK_FALSE(file.edit(SCONCE_EDIT_REMOVE, "/id"));
    CHECK(take_codes() == "TEX001 AST103 AST011 AST103");

    CHECK_THROWS(Opened(*this, image));
    CHECK(take_codes() == "AST101");
}
