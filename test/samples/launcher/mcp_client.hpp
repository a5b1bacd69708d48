#pragma once

#include "support/folders.hpp"

#include <sconce/cpp/json.hpp>

#include <cstdio>

namespace sconce::test {

/// `sconce mcp` on a folder of its own, with the fixture's commands, at the far end of two pipes.
class McpClient {
public:
    McpClient();
    McpClient(const McpClient&) = delete;
    McpClient& operator=(const McpClient&) = delete;
    ~McpClient();

    void send(std::string_view line) const;
    /// Throws unless the next line is JSON.
    [[nodiscard]] Json receive() const;

    /// Sends a request of the current version, and gives its id. `members` go into its "params".
    int ask(std::string_view method, std::string_view members = {});
    /// The whole response.
    Json request(std::string_view method, std::string_view members = {});
    /// A tool's result.
    Json call(std::string_view tool, std::string_view arguments = "{}");
    /// The same result's "structuredContent".
    Json report(std::string_view tool, std::string_view arguments = "{}");
    /// The codes of its diagnostics, with spaces between.
    std::string codes(std::string_view tool, std::string_view arguments = "{}");

    /// Ends the server's input, and gives what it still writes.
    std::string hang_up();
    [[nodiscard]] std::string log() const { return contents_of(scratch.path("log")); }

    Scratch scratch; ///< The project is "project" in it.
    int exit_code = -1;

private:
    int _child = 0;
    std::FILE* _to = nullptr;
    std::FILE* _from = nullptr;
    int _last_id = 0;
};

} // namespace sconce::test
