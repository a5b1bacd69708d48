#include "mcp_client.hpp"

#include <fmt/core.h>

#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sconce::test {
namespace {

constexpr std::string_view meta = R"("_meta": {"progressToken": "p",)"
                                  R"("io.modelcontextprotocol/protocolVersion": "2026-07-28",)"
                                  R"("io.modelcontextprotocol/clientCapabilities": {}})";

} // namespace

McpClient::McpClient() {
    std::signal(SIGPIPE, SIG_IGN);
    std::filesystem::create_directory(scratch.path("project"));
    const std::string log = scratch.write("log", "");

    // A server that hangs ends the test, and does not stall it.
    std::vector<std::string> words = {"env",
                                      "CHATTER=1",
                                      "timeout",
                                      "60",
                                      build_path("bin/sconce"),
                                      "--json",
                                      "--plugin-path",
                                      build_path("test/launcher_plugins"),
                                      "mcp",
                                      scratch.path("project")};
    std::vector<char*> pointers(words.size() + 1);
    for (size_t index = 0; index < words.size(); ++index) {
        pointers[index] = words[index].data();
    }

    int to[2];
    int from[2];
    if (pipe2(to, O_CLOEXEC) != 0 || pipe2(from, O_CLOEXEC) != 0) {
        throw std::runtime_error("cannot make pipes");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&_child, "env", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::runtime_error("cannot run the server");
    }

    close(to[0]);
    close(from[1]);
    _to = fdopen(to[1], "w");
    _from = fdopen(from[0], "r");
}

McpClient::~McpClient() {
    if (_to != nullptr) {
        hang_up();
    }
    std::fclose(_from);
}

void McpClient::send(std::string_view line) const {
    std::fwrite(line.data(), 1, line.size(), _to);
    std::fputc('\n', _to);
    std::fflush(_to);
}

Json McpClient::receive() const {
    std::string line;
    for (int letter = std::fgetc(_from); letter != '\n'; letter = std::fgetc(_from)) {
        if (letter == EOF) {
            throw std::runtime_error("the server has ended: " + log());
        }
        line += static_cast<char>(letter);
    }
    return Json::parse(line, {}, "PLG010");
}

int McpClient::ask(std::string_view method, std::string_view members) {
    send(fmt::format(R"({{"jsonrpc": "2.0", "id": {}, "method": "{}", "params": {{{}{}{}}}}})",
                     ++_last_id, method, meta, members.empty() ? "" : ", ", members));
    return _last_id;
}

Json McpClient::request(std::string_view method, std::string_view members) {
    const int id = ask(method, members);
    Json message = receive();
    while (message.find("method") != nullptr) {
        message = receive();
    }
    if (message.at("id").number() != id) {
        throw std::runtime_error("a response to another request: " + message.dump());
    }
    return message;
}

Json McpClient::call(std::string_view tool, std::string_view arguments) {
    const std::string one_line = Json::parse(arguments, {}, "PLG010").dump();
    return request("tools/call", fmt::format(R"("name": "{}", "arguments": {})", tool, one_line))
        .at("result");
}

Json McpClient::report(std::string_view tool, std::string_view arguments) {
    return call(tool, arguments).at("structuredContent");
}

std::string McpClient::codes(std::string_view tool, std::string_view arguments) {
    const Json whole = report(tool, arguments);
    std::string list;
    for (const Json& diagnostic : whole.at("diagnostics").items()) {
        list += (list.empty() ? "" : " ") + diagnostic.at("code").string();
    }
    return list;
}

std::string McpClient::hang_up() {
    std::fclose(_to);
    _to = nullptr;

    std::string rest;
    for (int letter = std::fgetc(_from); letter != EOF; letter = std::fgetc(_from)) {
        rest += static_cast<char>(letter);
    }
    int status = 0;
    waitpid(_child, &status, 0);
    exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return rest;
}

} // namespace sconce::test
