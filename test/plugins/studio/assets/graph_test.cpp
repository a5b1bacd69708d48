#include "workshop.hpp"

namespace sconce::test {
namespace {

/// Adds a node by the palette that is open.
void choose(Studio& studio, const std::string& type) {
    studio.widget("graph/palette");
    studio.type(type);
    studio.key("Return");
}

Rgba grey(double light) {
    return {encode_srgb(light), encode_srgb(light), encode_srgb(light), 255};
}

/// "from>to.in" for each wire.
std::string wires_of(const Json& file) {
    std::string wires;
    for (const Json& edge : file.at("edges").items()) {
        wires += edge.at("from").string() + '>' + edge.at("to").string() + '.' +
                 edge.at("in").string() + ' ';
    }
    return wires;
}

} // namespace

TEST_CASE_METHOD(Workshop, "a graph is wired, shows live, and has the nodes of a loop marked") {
    write("tint.shader", R"({"format": 1, "target": "sprite2d", "mine": "kept", "nodes": [
        {"id": "grey", "type": "const.vec3", "params": {"value": 0.5}, "pos": [0, 0]},
        {"id": "out", "type": "output.color", "pos": [460, 0]}]})");
    Studio studio(project, {.width = 1500});
    studio.open_asset("assets/tint.shader");
    const Point origin = studio.widget("graph/node/grey").min;
    const auto before = files_of(project);

    studio.drag("graph/out/grey/value", "graph/in/out/color");
    await_colour(studio, "graph/preview", grey(0.5));

    // A wire that is let go over nothing offers the nodes that it could go to.
    studio.drag("graph/out/grey/value", origin + Point{230, 40});
    choose(studio, "zzz");
    studio.key("ctrl+a");
    choose(studio, "multiply");
    studio.click(origin + Point{230, 130}, 3);
    choose(studio, "oneMinus");
    studio.drag("graph/out/grey/value", "graph/in/mul/b");
    studio.drag("graph/out/mul/value", "graph/in/oneMinus/a");
    studio.drag("graph/out/oneMinus/value", "graph/in/out/color");
    await_colour(studio, "graph/preview", grey(0.75));

    studio.fill(studio.widget("graph/literal/grey/value").at(0.15, 0.5), "1");
    const Rgba cyan{0, encode_srgb(0.75), encode_srgb(0.75), 255};
    await_colour(studio, "graph/preview", cyan);

    studio.move_to("graph/out/oneMinus/value");
    studio.press();
    studio.move_to("graph/in/mul/b");
    CHECK(studio.value("graph/objection") == "GRF008");
    studio.release();
    CHECK(studio.value("graph/node/mul") == "GRF008");
    CHECK(studio.value("graph/node/oneMinus") == "GRF008");
    CHECK(studio.value("graph/node/grey").empty());
    CHECK(studio.value("graph/node/out").empty());
    CHECK(studio.value("graph/fault/0") == "GRF008");
    CHECK(studio.value("status/problems") == "1 errors, 0 warnings");
    CHECK(studio.value("graph/preview/state") == "last good");
    await_colour(studio, "graph/preview", cyan);

    studio.move_to(origin + Point{0, 120});
    const Widget marked = studio.widget("graph/node/oneMinus");
    const Rgba outline = colour_at(studio, {marked.centre().x, marked.min.y});
    CHECK(outline[0] > outline[2] + 80);

    studio.key("ctrl+z");
    CHECK(studio.value("graph/node/mul").empty());
    CHECK(studio.value("status/problems") == "0 errors, 0 warnings");
    CHECK(files_of(project) == before);

    studio.key("ctrl+s");
    CHECK(wires_of(json("tint.shader")) ==
          "oneMinus>out.color grey>mul.a grey>mul.b mul>oneMinus.a ");
    CHECK(json("tint.shader").at("mine").string() == "kept");
    CHECK(launch({"shader", "compile", path("tint.shader")}).exit_code == 0);
}

TEST_CASE_METHOD(Workshop, "each gesture on a graph's nodes and comments is one undo step") {
    const std::string text = R"({"format": 1, "target": "sprite2d", "nodes": [
        {"id": "s", "type": "surface", "pos": [0, 0]},
        {"id": "o", "type": "output.color", "pos": [220, 0]}],
        "edges": [{"from": "s", "out": "value", "to": "o", "in": "color"}]})";
    write("plain.shader", text);
    Studio studio(project, {.width = 1500});
    studio.open_asset("assets/plain.shader");
    const auto saved = [&] {
        studio.key("ctrl+s");
        return json("plain.shader");
    };

    studio.drag(studio.widget("graph/node/s").min + Point{-20, -20}, "graph/node/o");
    studio.key("c");
    studio.widget("graph/comment/text");
    studio.type("Passes it on");
    studio.key("Return");
    studio.drag("graph/comment/0", studio.widget("graph/comment/0").centre() + Point{30, -50});
    studio.drag("graph/comment/0/grip",
                studio.widget("graph/comment/0/grip").centre() + Point{20, 10});

    const Json moved = saved();
    const Json& comment = moved.at("comments").items().at(0);
    CHECK(comment.at("text").string() == "Passes it on");
    CHECK(comment.at("pos").dump() == "[14, -92]");
    CHECK(comment.at("size").items()[0].number() == 220 + 168 + 2 * 16 + 20);
    CHECK(moved.at("nodes").items()[1].at("pos").dump() == "[250, -50]");

    studio.click("graph/node/s");
    studio.key("ctrl+d");
    studio.drag("graph/node/surface", studio.widget("graph/node/s").centre() + Point{0, 130});
    studio.drag("graph/out/surface/value", "graph/node/o");
    CHECK(wires_of(saved()) == "surface>o.color ");
    studio.click("graph/node/surface");
    studio.key("Delete");
    CHECK(wires_of(saved()).empty());
    CHECK(saved().at("nodes").items().size() == 2);

    for (int gesture = 0; gesture < 8; ++gesture) {
        CHECK(studio.value("bar/undo") != "disabled");
        studio.key("ctrl+z");
    }
    CHECK(studio.value("bar/undo") == "disabled");
    studio.key("ctrl+s");
    CHECK(contents_of(path("plain.shader")) == text);
}

TEST_CASE_METHOD(Workshop, "a mesh graph's preview shows its alpha on request, and stays live") {
    write("ghost.shader", R"({"format": 1, "target": "mesh3d", "nodes": [
        {"id": "c", "type": "const.vec4", "params": {"value": [0, 0, 1, 0]}, "pos": [0, 0]},
        {"id": "o", "type": "output.color", "pos": [220, 0]}],
        "edges": [{"from": "c", "out": "value", "to": "o", "in": "color"}]})");
    Studio studio(project);
    studio.open_asset("assets/ghost.shader");
    const auto blueness = [&] {
        return colour_at(studio, studio.widget("graph/preview").centre())[2];
    };
    studio.wait_until([&] { return blueness() > 200; }, "the sphere");

    studio.click("graph/preview/blend");
    CHECK(blueness() < 70);
    studio.fill(studio.widget("graph/literal/c/value").at(0.9, 0.5), "1");
    studio.wait_until([&] { return blueness() > 200; }, "the sphere to be opaque");
}

} // namespace sconce::test
