#include "server.hpp"

#include "protocol.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/write_root.hpp>

#include <cstdlib>
#include <future>

namespace sconce::launcher::mcp {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds progress_interval{100};

constexpr const char* schema = R"({
  "type": "object",
  "properties": {
    "project": {"type": "string", "x-positional": true,
                "description": "The folder that tools may write in; by default the project here"}
  }
})";

/// The nearest project from the working directory up, or else that directory.
fs::path default_folder() {
    std::error_code ignored;
    fs::path here = fs::current_path(ignored);
    for (fs::path folder = here; folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::is_regular_file(folder / "sconce.json", ignored)) {
            return folder;
        }
    }

    // Desktop clients start their servers in one of these.
    const char* home = std::getenv("HOME");
    if (!here.has_relative_path() || (home != nullptr && fs::equivalent(here, home, ignored))) {
        fail({.code = "PLG026",
              .message = "the working directory is the root or the home folder, and no project",
              .origin = {.file = from_path(here)}});
    }
    return here;
}

/// Paths start from the project from now on, and files are written only there.
void enter_project(const Json* given) {
    fs::path folder = given != nullptr ? to_path(given->string()) : default_folder();
    std::error_code error;
    if (folder.filename() == "sconce.json" && fs::is_regular_file(folder, error)) {
        folder.replace_filename(".");
    }

    fs::current_path(folder, error);
    if (error) {
        fail({.code = "PLG026",
              .message = "the project's folder cannot be entered: " + error.message(),
              .origin = {.file = from_path(folder)}});
    }
    set_variable(write_root_variable, from_path(fs::current_path()));
}

/// Tells a client that has asked, as long as the numbers grow, and not too often.
class Progress {
public:
    Progress(Channel& channel, const Call& call) : _channel(channel), _call(call) {}

    void operator()(uint32_t done, uint32_t total) {
        const bool due = Clock::now() >= _next || done == total;
        if (!_call.progress_token || _call.cancelled || done <= _told || !due) {
            return;
        }
        _told = done;
        _next = Clock::now() + progress_interval;

        Json parameters =
            Json::object({{"progressToken", *_call.progress_token}, {"progress", done}});
        if (total > 0) {
            parameters.set("total", total);
        }
        _channel.send(Json::object(
            {{"jsonrpc", "2.0"}, {"method", "notifications/progress"}, {"params", parameters}}));
    }

private:
    Channel& _channel;
    const Call& _call;
    int64_t _told = -1;
    Clock::time_point _next;
};

void run_calls(Context context, Console& console, Channel& channel, Calls& calls) {
    while (const Call* call = calls.first()) {
        const Caller caller{.cancelled = [&] { return call->cancelled || channel.closed(); },
                            .progress = Progress(channel, *call)};
        if (!caller.cancelled()) {
            Json result = call->tool->call(context, console, call->arguments, caller);
            if (!call->cancelled) {
                call->request.answer(std::move(result));
            }
        }
        calls.drop_first();
    }
}

} // namespace

sconce_command Server::table() {
    return {.self = this,
            .name = name,
            .summary = "Serve the commands as MCP tools, on standard input and output",
            .schema = schema,
            .run = method<&Server::run>};
}

void Server::run(const sconce_invocation* invocation) {
    Channel channel(_console.hand_over_output());
    enter_project(Json::parse(invocation->arguments, {}, "PLG020").find("project"));

    const std::vector<Tool> tools = tools_of(context(), _commands);
    Calls calls;
    const auto ending = [&](const auto& work) {
        try {
            work();
        } catch (...) {
            channel.close();
            calls.end();
            throw;
        }
        calls.end();
    };

    // Tools need the context's thread, so another hears pings and cancellations meanwhile.
    std::future<void> listener =
        std::async(std::launch::async, ending, [&] { Protocol(channel, tools, calls).listen(); });
    ending([&] { run_calls(context(), _console, channel, calls); });
    listener.get();
}

} // namespace sconce::launcher::mcp
