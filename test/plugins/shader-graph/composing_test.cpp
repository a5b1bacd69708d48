#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/writer.hpp>
#include <sconce/graph.hpp>

#include <catch2/catch.hpp>

#include <sstream>

namespace sconce::test::composing {
namespace {

SCONCE_USING_GRAPH;
using Catch::Contains;

struct Desk : TestContext {
    Renderer renderer{context()};
    Composer composer{renderer};

    Problem refusal(const std::function<void()>& action) {
        REQUIRE_THROWS_AS(action(), Failure);
        return take_one();
    }

    Json review(const std::string& text) {
        const auto& graphs = service<sconce_graphs>();
        std::string result;
        check(graphs.review(graphs.self, text.c_str(), nullptr, append_to(result)));
        return Json::parse(result, {}, "");
    }

    /// "CODE[nodes]" for each fault, with a ! where it blocks.
    std::string faults_of(const std::string& text) {
        const Json reviewed = review(text);
        std::string list;
        for (const Json& fault : reviewed.at("faults").items()) {
            list += fault.at("code").string() + fault.at("nodes").dump();
            list += fault.at("blocks").boolean() ? "! " : " ";
        }
        std::erase(list, '"');
        return list;
    }
};

/// `nodes` is "id:type[:params] ...", and `wires` is "from[.out]>to.in ...".
std::string file_of(const std::string& nodes, const std::string& wires,
                    const char* target = "sprite2d") {
    Json file = Json::object({{"format", 1}, {"kind", "shadergraph"}, {"target", target}});
    std::vector<Json>& listed = file.set("nodes", Json::array()).items();
    std::istringstream node_words(nodes);
    for (std::string word; node_words >> word;) {
        const size_t first = word.find(':');
        const size_t second = word.find(':', first + 1);
        Json& made = listed.emplace_back(Json::object(
            {{"id", word.substr(0, first)}, {"type", word.substr(first + 1, second - first - 1)}}));
        if (second != std::string::npos) {
            made.set("params", Json::parse(word.substr(second + 1), {}, ""));
        }
    }

    std::vector<Json>& edges = file.set("edges", Json::array()).items();
    std::istringstream wire_words(wires);
    for (std::string word; wire_words >> word;) {
        const size_t arrow = word.find('>');
        const size_t out = std::min(word.find('.'), arrow);
        const size_t in = word.rfind('.');
        edges.push_back(
            Json::object({{"from", word.substr(0, out)},
                          {"out", out < arrow ? word.substr(out + 1, arrow - out - 1) : "value"},
                          {"to", word.substr(arrow + 1, in - arrow - 1)},
                          {"in", word.substr(in + 1)}}));
    }
    return file.dump();
}

size_t count_of(const std::string& text, const std::string& word) {
    size_t count = 0;
    for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        ++count;
    }
    return count;
}

} // namespace

TEST_CASE_METHOD(Desk, "a graph in code and the same graph in a file emit the same text") {
    const Node wave = pipe(x(uv()), mul(20), add(time()), sin);
    const Shader coded =
        compile(Sprite2d{.color = surface() * (vec4(1, 1, 0, 1) + wave * uniform("Depth", 0.25))});

    const Shader read = compile(File(file_of(
        R"(o:output.color m:mul a:add d:uniform:{"name":"Depth","value":0.25} w:mul sin:sin t:time
           p:add k:const.float:{"value":20} f:mul x:split uv:uv s:surface stray:fbm odd:unknown
           c:const.color:{"value":"#ffff00"})",
        "m>o.color a>m.b s>m.a c>a.a w>a.b d>w.b sin>w.a p>sin.a t>p.b f>p.a k>f.b x.x>f.a "
        "uv>x.value")));
    const Shader saved = compile(File::from(Json::parse(coded.file(), {}, "")));

    for (const Shader& other : {read, saved}) {
        CHECK(other.glsl() == coded.glsl());
        CHECK(other.wgsl() == coded.wgsl());
    }
    CHECK(saved.file() == coded.file());
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Desk, "open inputs and missing literals take their defaults") {
    const Node p = uv();
    const std::vector<std::pair<Node, Node>> pairs = {
        {node("add"), add(0, 0)},
        {node("sub"), sub(0, 0)},
        {node("mul"), mul(1, 1)},
        {node("div"), div(1, 1)},
        {node("min"), min(0, 1)},
        {node("max"), max(0, 1)},
        {node("pow"), pow(1, 2)},
        {node("mod"), mod(0, 1)},
        {node("atan2"), atan2(0, 1)},
        {node("sin"), sin(0)},
        {node("sqrt"), sqrt(1)},
        {node("mix"), mix(0, 1, 0.5)},
        {clamp(p), clamp(p, 0, 1)},
        {step({}, p), step(0.5, p)},
        {smoothstep({}, {}, p), smoothstep(0, 1, p)},
        {node("vec4"), vec4(0, 0, 0, 1)},
        {node("swizzle", {p}), swizzle(p, "rg")},
        {node("fbm", {p}), fbm(p, 4)},
        {fresnel(), fresnel(3)},
        {cel_shade(p, {}), cel_shade(p, 3)},
        {texture_sample(), texture_sample(p)},
        {pipe(p, clamp, fbm), fbm(clamp(p, 0, 1), 4)},
        {pipe(p, swizzle("yx"), fbm(2)), fbm(swizzle(p, "yx"), 2)},
        {node("uniform"), uniform("param", 1)},
        {node("const.vec3", {}, Json::object({{"value", 2}})), vec3(2, 2, 2)}};

    for (const auto& [open, given] : pairs) {
        CHECK(compile(Mesh3d{.clip = x(open)}).glsl() == compile(Mesh3d{.clip = x(given)}).glsl());
    }
}

TEST_CASE_METHOD(Desk, "a file keeps its layout, comments and unknown fields") {
    const std::string text =
        R"({"format": 1, "zoom": 1.5, "kind": "shadergraph", "target": "mesh3d",
        "nodes": [{"id": "é", "type": "future", "pos": [-3.25, 1e6], "params": {"a": [null]}, "tag": {}}],
        "edges": [{"from": "é", "out": "x", "to": "é", "in": "y", "bend": 0.1}],
        "comments": [{"id": "c", "text": "Dim\n\"it\"", "pos": [0, 0], "size": [240, 160], "hue": 3}]})";

    const File file("\xEF\xBB\xBF" + text + "\r\n");

    CHECK(Json::parse(file.text(), {}, "").dump() == Json::parse(text, {}, "").dump());
    CHECK(File(file.text()).text() == file.text());
}

TEST_CASE_METHOD(Desk, "a file of the wrong shape is refused as it is read") {
    const auto [text, words] = GENERATE(table<std::string, std::string>(
        {{R"({"target": "sprite2d", "nodes": [{"type": "uv"}]})", "/nodes/0 has no id"},
         {file_of("a:uv a:time", ""), "node 'a': an earlier node"},
         {R"({"target": "mesh3d", "nodes": [{"id": "a", "type": "uv", "pos": [1]}]})", "node 'a'"},
         {R"({"target": "mesh3d", "nodes": [{"id": "a", "type": "uv", "pos": [1, "2"]}]})",
          "node 'a'"},
         {R"({"target": "mesh3d", "nodes": [{"id": "a"}]})", "node 'a'"},
         {file_of("", "", "post"), "post"},
         {R"({"format": 2, "target": "sprite2d"})", "format"},
         {"[]", "object"}}));

    const Problem problem = refusal([&, given = text] { File(given, "a.shader"); });

    CHECK(problem.code + " " + problem.origin.file == "GRF001 a.shader");
    CHECK_THAT(problem.message, Contains(words));
}

TEST_CASE_METHOD(Desk, "each error of meaning names its node") {
    struct Case {
        std::string nodes, wires, code, node, words;
    };
    const std::vector<Case> cases = {
        {"a:surfac", "a>o.color", "GRF002", "a", "surfac"},
        {"a:uv", "a>b.a", "GRF003", "b", "no node"},
        {"a:sin", "b>a.a", "GRF003", "b", "no node"},
        {"a:uv b:sin", "a>b.c", "GRF003", "b", "no input 'c'"},
        {"a:uv b:sin", "a.x>b.a", "GRF003", "a", "no output 'x'"},
        {"a:uv b:sin", "a>b.a a>b.a", "GRF003", "b", "two wires"},
        {"p:output.color", "", "GRF003", "p", "'o'"},
        {"a:uv s:split v:vec3", "a>s.value s.z>v.x v>o.color", "GRF003", "s", "no output 'z'"},
        {"a:normalize", "a>o.color", "GRF004", "a", "'a' is not wired"},
        {"a:sin b:cos c:abs", "a>b.a b>c.a c>a.a c>o.color", "GRF008", "c",
         "'c' -> 'a' -> 'b' -> 'c'"},
        {"a:sin", "a>a.a a>o.color", "GRF008", "a", "'a' -> 'a'"},
        {"a:uv b:surface c:add", "a>c.a b>c.b c>o.color", "GRF006", "c", "vec2"},
        {"a:time b:normalize", "a>b.a b>o.color", "GRF006", "b", "f32"},
        {"a:uv b:cross", "a>b.a a>b.b b>o.color", "GRF006", "b", "vec3"},
        {"a:uv", "a>o.color", "GRF006", "o", "vec3 or vec4"},
        {R"(a:uniform b:uniform:{"type":"vec3<f32>"} c:add)", "a>c.a b>c.b c>o.color", "GRF006",
         "b", "'param'"},
        {R"(a:uniform:{"name":"time"})", "a>o.color", "GRF005", "a", "reserved"},
        {R"(a:mapSample:{"name":"resolution"})", "a>o.color", "GRF005", "a", "reserved"},
        {R"(a:uniform:{"type":"mat4"})", "a>o.color", "GRF005", "a", "mat4"},
        {R"(a:const.vec3:{"value":1e99})", "a>o.color", "GRF005", "a", ""},
        {R"(a:uv b:swizzle:{"mask":"xyz"})", "a>b.value b>o.color", "GRF005", "b", "'z'"},
        {R"(a:surface b:swizzle:{"mask":"xgb"})", "a>b.value b>o.color", "GRF005", "b", "mask"},
        {R"(a:uv b:fbm:{"octaves":9})", "a>b.pos b>o.color", "GRF005", "b", "8"},
        {"a:worldNormal", "a>o.color", "GRF007", "a",
         "(worldNormal): it cannot be used in the sprite colour stage"},
        {"a:vec3 p:output.position", "a>p.position", "GRF007", "p", "sprite2d"}};

    for (const Case& given : cases) {
        CAPTURE(given.nodes, given.wires);
        const File file(file_of("o:output.color " + given.nodes, given.wires), "a.shader");

        const Problem problem = refusal([&] { compile(file); });

        CHECK(problem.code == given.code);
        CHECK(problem.origin.file + " " + problem.origin.node == "a.shader " + given.node);
        CHECK_THAT(problem.message, Contains("'" + given.node + "'") && Contains(given.words));
    }
}

TEST_CASE_METHOD(Desk,
                 "in code, types are checked as a node is made, and stages as it is compiled") {
    CHECK(refusal([] { uv() + surface(); }).code == "GRF006");
    CHECK_THAT(refusal([] { compile(Mesh3d{.position = world_pos()}); }).message,
               Contains("worldPos") && Contains("mesh vertex"));
    CHECK_THROWS_AS(vec4(uv(), 1), Error);

    const Node foreign = uv();
    const Composer other(renderer);
    CHECK_THAT(refusal([&] { sin(foreign); }).message, Contains("another"));
}

TEST_CASE_METHOD(Desk, "an infinite constant is the greatest float, and a NaN is refused") {
    CHECK_THAT(compile(Sprite2d{.clip = min(time(), INFINITY)}).glsl(), Contains("= 3.4e+38;"));
    CHECK_THAT(compile(Sprite2d{.clip = -1e300}).wgsl(), Contains("= -3.4e+38;"));
    CHECK_THROWS_AS(Node(NAN), Error);
}

TEST_CASE_METHOD(Desk, "a mistyped literal is a warning") {
    compile(File(file_of(R"(a:const.vec3:{"valeu":1} o:output.color)", "a>o.color")));

    const Problem problem = take_one();
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK_THAT(problem.fix, Contains("value"));
}

TEST_CASE_METHOD(Desk, "equal subexpressions and helpers are emitted once") {
    const Shader shader = compile(
        Sprite2d{vec3(fbm(uv() * 3), fbm(uv() * 3), simplex_noise(uv()) + cellular_noise(uv()))});

    CHECK(count_of(shader.glsl(), "= graph_fbm2(") == 1);
    CHECK(count_of(shader.glsl(), "uint graph_hash(") == 1);
    CHECK(count_of(shader.wgsl(), "fn graph_simplex2(") == 1);
}

TEST_CASE_METHOD(Desk, "a chain of 10,000 nodes, each used twice, compiles to a line for each") {
    Node value = surface();
    for (int count = 0; count < 10'000; ++count) {
        value = max(value, value);
    }

    const Shader shader = compile(File(compile(Sprite2d{value}).file()));

    for (const std::string& text : {shader.glsl(), shader.wgsl()}) {
        CHECK(count_of(text, "= max(n") == 10'000);
        CHECK(text.size() < 500'000);
    }
    CHECK(count_of(shader.glsl(), "vec4 n") == 1);
    const Scratch files;
    const Outcome outcome =
        launch({"shader", "compile", files.write("chain.shader", shader.file())});
    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
}

TEST_CASE_METHOD(Desk, "a limit on parameters is refused at the node that passes it") {
    Node numbers = 0;
    Node textures = 0;
    for (int count = 0; count < 17; ++count) {
        numbers = numbers + uniform(std::to_string(count), 1, Scope::instance);
        textures = textures + map_sample(std::to_string(count));
    }

    CHECK(refusal([&] { compile(Sprite2d{.clip = numbers}); }).code == "GRF009");
    CHECK(refusal([&] { compile(Sprite2d{textures}); }).code == "GRF009");
}

TEST_CASE("the node reference is the catalogue's") {
    CHECK(launch({"shader", "nodes"}).out == contents_of(source_path("docs/graph-nodes.md")));
}

TEST_CASE_METHOD(Desk, "a review gives each node's type, and whether an output reaches it") {
    const Json reviewed =
        review(file_of("s:surface m:mul u:uv a:add p:split l:normalize o:output.color",
                       "s>m.a m>o.color u>a.b u>p.value"));

    std::string nodes;
    for (const Json& node : reviewed.at("nodes").items()) {
        nodes += node.at("result").dump() + (node.at("reached").boolean() ? "* " : " ");
    }
    CHECK(nodes == R"("vec4"* "vec4"* "vec2" "vec2" "f32" null null* )");
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Desk, "a review finds every fault, and blames no node for its input's") {
    CHECK(faults_of(file_of("s:surface o:output.color", "s>o.color")).empty());
    CHECK(faults_of(file_of("a:add b:mul c:sin o:output.color", "a>b.a b>a.a b>c.a c>o.color")) ==
          "GRF008[a, b]! ");
    CHECK(faults_of(file_of("a:add l:length n:nope", "a>a.a")) == "GRF008[a] GRF004[l] GRF002[n] ");
    CHECK(faults_of(file_of("u:uv s:surface m:mul c:sin o:output.color p:output.color",
                            "u>m.a s>m.b m>c.a c>o.color s>c.z")) ==
          "GRF003[p]! GRF003[c]! GRF006[m]! ");
    CHECK(faults_of(file_of("n:worldNormal o:output.color", "n>o.color")) == "GRF007[n]! ");
    CHECK(faults_of(file_of("u:uv o:output.color", "u>o.color")) == "GRF006[o]! ");
    CHECK(take_codes().empty());
}

} // namespace sconce::test::composing
