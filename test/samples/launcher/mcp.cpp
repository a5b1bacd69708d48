#include "mcp_client.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <map>

using namespace sconce;
using namespace sconce::test;

namespace {

namespace fs = std::filesystem;

constexpr const char* red_scene =
    R"({"nodes": [{"components": {"Camera2D": {"clear": "#ff0000"}}}]})";

std::string initialize(std::string_view version) {
    return fmt::format(R"({{"jsonrpc": "2.0", "id": "hello", "method": "initialize", "params": )"
                       R"({{"protocolVersion": "{}", "capabilities": {{}}}}}})",
                       version);
}

std::string cancellation(int id) {
    return fmt::format(R"({{"jsonrpc": "2.0", "method": "notifications/cancelled", )"
                       R"("params": {{"requestId": {}}}}})",
                       id);
}

double error_of(const Json& response) {
    return response.at("error").at("code").number();
}

/// The image that a result holds, decoded by another program.
Picture image_in(const Json& result) {
    const Json& image = result.at("content").items().at(1);
    REQUIRE(image.at("mimeType").string() == "image/png");

    const Scratch scratch;
    const Outcome decoded = run({"base64", "-d", scratch.write("a", image.at("data").string())});
    REQUIRE(decoded.exit_code == 0);
    return Picture::load(scratch.write("a.png", decoded.out));
}

Rgba rendered(McpClient& client) {
    return image_in(client.call("render", R"({"input": "a.scene", "size": "4x4"})")).at(2, 2);
}

} // namespace

TEST_CASE_METHOD(McpClient, "a request of the current version needs no handshake") {
    const Json found = request("server/discover").at("result");
    CHECK(found.at("resultType").string() == "complete");
    CHECK(found.at("supportedVersions").items().front().string() == "2026-07-28");
    CHECK(found.at("capabilities").dump() == R"({"tools": {}})");
    CHECK(found.at("_meta").at("io.modelcontextprotocol/serverInfo").at("name").string() ==
          "sconce");
    CHECK(request("tools/list").at("result").at("cacheScope").string() == "private");

    send(R"({"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": )"
         R"({"_meta": {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}}})");
    const Json refusal = receive();
    CHECK(error_of(refusal) == -32022);
    CHECK(refusal.at("error").at("data").at("supported").dump() ==
          found.at("supportedVersions").dump());
}

TEST_CASE_METHOD(McpClient, "a handshake agrees on the client's version, or else offers one") {
    const auto [wanted, agreed] = GENERATE(table<const char*, const char*>(
        {{"2024-11-05", "2024-11-05"}, {"2025-06-18", "2025-06-18"}, {"1999", "2025-11-25"}}));
    const char* list = R"({"jsonrpc": "2.0", "id": 9007199254740993, "method": "tools/list"})";
    send(list);
    CHECK(error_of(receive()) == -32602);

    send(initialize(wanted));
    CHECK(receive().at("result").at("protocolVersion").string() == agreed);
    send(R"({"jsonrpc": "2.0", "method": "notifications/initialized"})");
    send(list);

    const Json response = receive();
    CHECK(response.at("id").dump() == "9007199254740993");
    CHECK(response.at("result").members().size() == 1);
}

TEST_CASE_METHOD(McpClient, "the version that has batches gets them answered as one") {
    send(initialize("2025-03-26"));
    static_cast<void>(receive());
    send(
        R"([{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "plugins"}},)"
        R"( {"jsonrpc": "2.0", "method": "x"}, {"jsonrpc": "2.0", "id": 2, "method": "ping"}, 3])");
    CHECK(receive().items().size() == 3);
}

TEST_CASE_METHOD(McpClient, "every command that opens no window is a tool") {
    const Json response = request("tools/list");
    std::map<std::string, Json> tools;
    for (const Json& tool : response.at("result").at("tools").items()) {
        tools[tool.at("name").string()] = tool.at("inputSchema");
        CHECK_THAT(tool.dump(), !Catch::Contains("\"x-"));
    }

    for (const char* name : {"plugins", "explain", "render", "inspect", "shader_compile", "doc_set",
                             "doc_undo", "texture_channel-reset", "say_again"}) {
        CHECK(tools.contains(name));
    }
    CHECK_FALSE(tools.contains("view"));
    CHECK_FALSE(tools.contains("mcp"));
    CHECK(tools["render"].at("required").dump() == R"(["input"])");
    CHECK(launch({"doc", "undo", "a.scene"}).exit_code == 2);
}

TEST_CASE_METHOD(McpClient, "a tool's arguments are checked and completed by its schema") {
    const Json result = call("say_again", R"({"first": "é", "target": [1, 2, 3.5]})");
    CHECK_FALSE(result.at("isError").boolean());
    CHECK(result.at("content").items().at(0).at("text").string() ==
          R"({"ok": true, "diagnostics": [], "given": )"
          R"({"first": "é", "toneMap": "none", "target": [1, 2, 3.5]}})");

    for (const char* member : {R"("count": 10)", R"("count": 1.5)", R"("loud": 1)",
                               R"("gain": "1")", R"("toneMap": "x")", R"("target": [1])",
                               R"("tag": "a")", R"("tag": [null])", R"("cuont": 1)"}) {
        CAPTURE(member);
        CHECK(codes("say_again", fmt::format(R"({{"first": "a", {}}})", member)) == "PLG020");
    }
    CHECK(call("say_again").at("isError").boolean());
    CHECK(codes("fail") == "PLG023");
    CHECK(report("plugins").at("ok").boolean());
}

TEST_CASE_METHOD(McpClient, "malformed messages get errors, and the server goes on") {
    const std::vector<std::pair<std::string, int>> faults = {
        {"{", -32700},
        {"\xFF\xFE", -32700},
        {std::string("{\0}", 3), -32700},
        {std::string(100000, '['), -32700},
        {std::string((size_t{16} << 20) + 1, 'x'), -32600},
        {"7", -32600},
        {"[]", -32600},
        {R"({"id": 1, "method": "ping"})", -32600},
        {R"({"jsonrpc": "2.0", "id": null, "method": "ping"})", -32600},
        {R"({"jsonrpc": "2.0", "id": 1, "method": 5})", -32600},
        {R"({"jsonrpc": "2.0", "id": 1, "method": "ping", "params": []})", -32602},
        {R"({"jsonrpc": "2.0", "id": 1, "method": "initialize"})", -32602},
        {R"({"jsonrpc": "2.0", "id": 1, "method": "resources/list"})", -32601}};
    for (const auto& fault : faults) {
        CAPTURE(fault.first.substr(0, 80));
        send(fault.first);
        CHECK(error_of(receive()) == fault.second);
    }
    CHECK(error_of(request("tools/call", R"("name": "view")")) == -32602);
    CHECK(error_of(request("tools/call", R"("name": "plugins", "arguments": 1)")) == -32602);

    send(" \r");
    send(R"({"jsonrpc": "2.0", "id": 1, "result": {}})");
    send(R"({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": 4})");
    send(R"({"jsonrpc": "2.0", "id": "last", "method": "ping"})"
         "\r");
    CHECK(hang_up() == "{\"jsonrpc\": \"2.0\", \"id\": \"last\", \"result\": {}}\n");
    CHECK(exit_code == 0);
}

TEST_CASE_METHOD(McpClient, "a running tool tells its progress, and can be cancelled") {
    const int running = ask("tools/call", R"("name": "linger")");
    CHECK(receive().at("params").dump() == R"({"progressToken": "p", "progress": 1, "total": 2})");

    const int waiting = ask("tools/call", R"("name": "scribble", "arguments": {"to": "a"})");
    const int ping = ask("ping");
    CHECK(receive().at("id").number() == ping);

    send(cancellation(waiting));
    send(cancellation(running));
    CHECK(report("plugins").at("ok").boolean());
    CHECK(hang_up().empty());
    CHECK(fs::is_empty(scratch.path("project")));
}

TEST_CASE_METHOD(McpClient, "calls that were sent before the input ended are answered") {
    ask("tools/call", R"("name": "plugins")");
    ask("tools/call", R"("name": "fail")");

    const std::string rest = hang_up();
    CHECK(std::count(rest.begin(), rest.end(), '\n') == 2);
    CHECK(exit_code == 0);
}

TEST_CASE_METHOD(McpClient, "what plugins print or read never meets the protocol") {
    CHECK(codes("chatter").empty());
    CHECK(codes("flood").empty());
    CHECK(hang_up().empty());
    CHECK_THAT(log(), Catch::Contains("chatter at the start") && Catch::Contains("chatter -1"));
}

TEST_CASE_METHOD(McpClient, "a result that is too large is left out") {
    const std::string words(size_t{3} << 20, 'x');
    scratch.write("project/a.scene", R"({"nodes": [], "words": ")" + words + "\"}");

    CHECK(codes("doc_get", R"({"file": "a.scene"})") == "PLG027");
    CHECK(report("doc_get", R"({"file": "a.scene", "pointer": "/nodes"})").at("value").dump() ==
          "[]");
}

TEST_CASE_METHOD(McpClient, "tools write only inside the project") {
    const std::string image = Picture::filled(2, 2, red).png();
    scratch.write("project/a.scene", red_scene);
    scratch.write("project/a.png", image);
    scratch.write("project-2/b.png", image);
    scratch.write("project-2/b.scene", red_scene);
    fs::create_directory_symlink("../project-2", scratch.path("project/out"));
    fs::create_symlink("../project-2/x.png", scratch.path("project/dangling.png"));

    for (const std::string& path : std::vector<std::string>{
             "../project-2/x.png", "..\\project-2\\x.png", scratch.path("project-2/x.png"),
             "out/x.png", "out/../x.png", "absent/../out/x.png", "dangling.png"}) {
        const std::string quoted = Json(path).dump();
        CAPTURE(path);
        CHECK(codes("render", R"({"input": "a.scene", "output": )" + quoted + "}") == "PLG025");
        CHECK(codes("inspect", R"({"file": "a.png", "output": )" + quoted + "}") == "PLG025");
        CHECK(codes("scribble", R"({"to": )" + quoted + "}") == "PLG025");
    }
    CHECK(codes("doc_remove", R"({"file": "out/b.scene", "pointer": "/nodes/0"})") == "PLG025");
    CHECK(codes("texture_reset", R"({"file": "out/b.png"})") == "PLG025");

    // These names are made by the commands.
    scratch.write("project-2/b.png.meta", "{}");
    fs::create_symlink("../project-2/b.png.meta", scratch.path("project/a.png.meta"));
    fs::create_directory_symlink("../project-2", scratch.path("project/0000"));
    CHECK(codes("texture_set", R"({"file": "a.png", "settings": ["wrap=repeat"]})") == "AST105");
    CHECK(call("render", R"({"input": "a.scene", "output": "%04d/x.png", "size": "1x1"})")
              .at("isError")
              .boolean());

    CHECK(contents_of(scratch.path("project-2/b.png.meta")) == "{}");
    CHECK(std::distance(fs::directory_iterator(scratch.path("project-2")), {}) == 3);
    CHECK(codes("inspect", R"({"file": "out/b.png", "output": "out/../project/c.png"})").empty());
    CHECK(Picture::load(scratch.path("project/c.png")).at(0, 0) == red);
}

TEST_CASE_METHOD(McpClient, "a render shows unsaved edits, and only a save writes them") {
    const std::string path = scratch.write("project/a.scene", red_scene);
    const char* file = R"({"file": "a.scene"})";
    CHECK(rendered(*this) == red);
    CHECK(std::distance(fs::directory_iterator(scratch.path("project")), {}) == 1);

    CHECK(report("doc_set", R"({"file": "a.scene", "pointer": "/nodes/0/components/Camera2D/clear",
                               "value": [0, 1, 0]})")
              .at("dirty")
              .boolean());
    CHECK(rendered(*this) == green);
    CHECK(codes("render", R"({"input": "a.scene", "output": "a.scene"})") == "SCN032");
    CHECK(contents_of(path) == red_scene);

    CHECK_FALSE(report("doc_save", file).at("dirty").boolean());
    CHECK(report("doc_undo", file).at("dirty").boolean());
    CHECK(rendered(*this) == red);
    CHECK_THAT(contents_of(path), Catch::Contains("[0, 1, 0]"));
    CHECK(codes("doc_undo", file) == "AST106");
    CHECK(codes("doc_redo", file).empty());
    CHECK(rendered(*this) == green);
}

TEST_CASE_METHOD(McpClient,
                 "a project is started, edited and exported, but not with unsaved work") {
    const char* scene = R"({"file": "assets/main.scene"})";
    const char* output = R"({"output": "game.pack"})";
    const auto shown = [&](std::string_view input) {
        return image_in(call("render", fmt::format(R"({{"input": "{}", "size": "4x4"}})", input)))
            .at(2, 2);
    };
    CHECK(codes("new", R"({"folder": "../other"})") == "PLG025");
    CHECK(codes("new", R"({"folder": ".", "template": "empty"})").empty());
    CHECK(codes("import").empty());

    scratch.write("project/assets/a.png", Picture::filled(4, 4, {128, 0, 0, 255}).png());
    CHECK(codes("doc_add", R"({"file": "assets/main.scene", "pointer": "/nodes/-",
                              "value": {"components": {"Sprite": {"texture": "a.png"}}}})")
              .empty());
    CHECK(shown(".") == Rgba{128, 0, 0, 255});
    CHECK(call("export", output).at("isError").boolean());
    CHECK_FALSE(fs::exists(scratch.path("project/game.pack")));

    call("doc_save", scene);
    CHECK(codes("texture_set", R"({"file": "assets/a.png", "settings": ["colorSpace=linear"]})")
              .empty());
    CHECK(codes("export", R"({"output": "../game.pack"})") == "PLG025");
    CHECK(codes("export", output).empty());

    call("doc_undo", R"({"file": "assets/a.png.meta"})");
    CHECK(shown(".") == Rgba{128, 0, 0, 255});
    CHECK(shown("game.pack") == Rgba{188, 0, 0, 255});
}

TEST_CASE_METHOD(McpClient, "a string that replaces a string stays one") {
    scratch.write("project/a.scene", R"({"nodes": [{"name": "a", "rotation": 0}]})");
    const auto after = [&](std::string_view member, std::string_view word) {
        const std::string place =
            fmt::format(R"("file": "a.scene", "pointer": "/nodes/0/{}")", member);
        CHECK(codes("doc_set", fmt::format(R"({{{}, "value": "{}"}})", place, word)).empty());
        return report("doc_get", "{" + place + "}").at("value").dump();
    };

    CHECK(after("name", "100") == R"("100")");
    CHECK(after("name", "[E] Open") == R"("[E] Open")");
    CHECK(after("rotation", "2") == "2");
    call("doc_discard", R"({"file": "a.scene"})");
}

TEST_CASE_METHOD(McpClient, "a project's links lead no .meta and no cache out of it") {
    const char* link = GENERATE("assets/shared", ".cache");
    const std::string leftover = "artifacts/" + std::string(32, 'a');
    scratch.write("outside/a.png", Picture::filled(2, 2, red).png());
    scratch.write("outside/" + leftover, "theirs");
    call("new", R"({"folder": "."})");
    fs::create_directory_symlink(scratch.path("outside"), scratch.path("project/") + link);

    CHECK(call("import").at("isError").boolean());
    CHECK(std::distance(fs::recursive_directory_iterator(scratch.path("outside")), {}) == 3);
}

TEST_CASE_METHOD(McpClient, "a conflict is settled by discarding, or by overwriting") {
    const std::string path = scratch.write("project/a.scene", red_scene);
    const char* edit = R"({"file": "a.scene", "pointer": "/nodes/-", "value": {"name": "Mine"}})";
    const char* overwrite = R"({"file": "a.scene", "overwrite": true})";

    call("doc_add", edit);
    scratch.write("project/a.scene", R"({"nodes": []})");
    CHECK(report("doc_status").at("documents").items().at(0).at("conflict").boolean());
    CHECK(codes("doc_save", overwrite) == "AST104");
    CHECK(codes("doc_discard", R"({"file": "a.scene"})").empty());
    CHECK(report("doc_status").at("documents").items().empty());

    call("doc_add", edit);
    scratch.write("project/a.scene", red_scene);
    CHECK(codes("doc_save", overwrite) == "AST104 AST104");
    CHECK(codes("doc_save", overwrite).empty());
    CHECK(contents_of(path) == R"({"nodes": [{"name": "Mine"}]})");

    call("doc_add", edit);
    hang_up();
    CHECK_THAT(log(), Catch::Contains("AST109"));
}

TEST_CASE("the server refuses a folder that is absent, or that nobody chose") {
    const Scratch home;
    const Outcome absent = launch({"mcp", home.path("absent"), "--json"});
    const Outcome unchosen =
        run({"env", "-C", home.path(), "HOME=" + home.path(), build_path("bin/sconce"), "mcp"});

    for (const Outcome& outcome : {absent, unchosen}) {
        CHECK(outcome.exit_code == 1);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, Catch::Contains("PLG026"));
    }
    CHECK_THAT(launch({"mcp", "--help"}).out, Catch::Contains("PROJECT"));
}
