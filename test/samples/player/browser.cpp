#include "browser.hpp"

#include "support/process.hpp"

#include <fmt/core.h>

#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sconce::test {
namespace {

constexpr const char* server_script = R"(
import http.server, os, sys
os.chdir(sys.argv[1])
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
os.write(4, b"%d\n" % server.server_port)
server.serve_forever()
)";

constexpr const char* clock_script = R"(
const waitingForFrame = [];
window.requestAnimationFrame = (callback) => waitingForFrame.push(callback);
)";

std::vector<std::string> chromium_command(const std::string& profile) {
    std::vector<std::string> command{"chromium",
                                     "--headless",
                                     "--remote-debugging-pipe",
                                     "--user-data-dir=" + profile,
                                     "--enable-unsafe-swiftshader",
                                     "--use-angle=swiftshader",
                                     "--force-color-profile=srgb",
                                     "--disable-gpu-watchdog",
                                     "--disable-dev-shm-usage",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--disable-quic",
                                     "--disable-sync",
                                     "--no-first-run",
                                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                     "--no-proxy-server",
                                     "about:blank"};
    if (geteuid() == 0) {
        command.emplace_back("--no-sandbox");
    }
    return command;
}

} // namespace

Companion::Companion(std::vector<std::string> arguments) {
    // It does not outlive a test that is killed, and its children end with it.
    arguments.insert(arguments.begin(), {"timeout", "290"});
    std::vector<char*> pointers(arguments.size() + 1);
    std::transform(arguments.begin(), arguments.end(), pointers.begin(),
                   [](std::string& argument) { return argument.data(); });

    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::runtime_error("cannot make a socket");
    }
    _socket = ends[0];

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], 3);
    posix_spawn_file_actions_adddup2(&actions, 3, 4);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int error =
        posix_spawnp(&_process, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        throw std::runtime_error("cannot run " + arguments[2]);
    }
}

Companion::~Companion() {
    close(_socket);
    kill(_process, SIGTERM);
    waitpid(_process, nullptr, 0);
}

void Companion::send(std::string_view bytes) const {
    if (::send(_socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
        throw std::runtime_error("the program has ended");
    }
}

std::string Companion::receive(char end) {
    while (_received.find(end) == std::string::npos) {
        std::array<char, 65536> piece{};
        const ssize_t size = read(_socket, piece.data(), piece.size());
        if (size <= 0) {
            throw std::runtime_error("the program has ended");
        }
        _received.append(piece.data(), size);
    }

    std::string message = _received.substr(0, _received.find(end));
    _received.erase(0, message.size() + 1);
    return message;
}

Server::Server(const std::string& folder)
    : _python({"python3", "-c", server_script, folder}),
      _root(fmt::format("http://127.0.0.1:{}/", _python.receive('\n'))) {}

Browser::Browser() : _chromium(chromium_command(_folder.path("profile"))) {
    const Json page = call("Target.createTarget", Json::object({{"url", "about:blank"}}));
    _session = call("Target.attachToTarget",
                    Json::object({{"targetId", page.at("targetId")}, {"flatten", true}}))
                   .at("sessionId")
                   .string();
    for (const char* method : {"Log.enable", "Page.enable", "Runtime.enable"}) {
        call(method);
    }
    call("Page.addScriptToEvaluateOnNewDocument", Json::object({{"source", clock_script}}));
}

Json Browser::call(const char* method, Json parameters) {
    Json request = Json::object({{"id", ++_calls}, {"method", method}});
    request.set("params", std::move(parameters));
    if (!_session.empty()) {
        request.set("sessionId", _session);
    }
    _chromium.send(request.dump() + '\0');

    for (;;) {
        const std::string text = _chromium.receive('\0');
        const Json message = Json::parse(text, {}, "TEST");
        if (const Json* result = message.find("result")) {
            return *result;
        }
        if (message.find("error") != nullptr) {
            throw std::runtime_error(fmt::format("{}: {}", method, text));
        }

        // A software device says that reading its picture stalls it.
        const std::string& event = message.at("method").string();
        if ((event == "Log.entryAdded" || event == "Runtime.consoleAPICalled" ||
             event == "Runtime.exceptionThrown") &&
            text.find("GPU stall") == std::string::npos) {
            console += text.substr(0, 500) + '\n';
        }
    }
}

std::string Browser::evaluate(const std::string& expression) {
    const Json answer =
        call("Runtime.evaluate",
             Json::object({{"expression", "(async () => String(await (" + expression + ")))()"},
                           {"awaitPromise", true}}));
    if (answer.find("exceptionDetails") != nullptr) {
        throw std::runtime_error(answer.dump());
    }
    return answer.at("result").at("value").string();
}

void Browser::wait_until(const std::string& condition) {
    evaluate("(async () => { while (!(" + condition +
             ")) await new Promise((wake) => setTimeout(wake, 10)); })()");
}

void Browser::resize(int width, int height, double pixel_ratio) {
    call("Emulation.setDeviceMetricsOverride", Json::object({{"width", width},
                                                             {"height", height},
                                                             {"deviceScaleFactor", pixel_ratio},
                                                             {"mobile", false}}));
    wait_until(fmt::format("innerWidth == {} && devicePixelRatio == {}", width, pixel_ratio));
}

void Browser::open(const std::string& url) {
    call("Page.navigate", Json::object({{"url", url}}));
    wait_until("document.body?.dataset.state == 'failed' || waitingForFrame.length");
}

void Browser::frame(double seconds) {
    evaluate(fmt::format("waitingForFrame.splice(0).forEach((draw) => draw({}))", seconds * 1000));
}

void Browser::key(const char* code, bool pressed) {
    call("Input.dispatchKeyEvent",
         Json::object({{"type", pressed ? "keyDown" : "keyUp"}, {"code", code}, {"key", code}}));
}

Picture Browser::picture() {
    const std::string text =
        _folder.write("picture.txt", call("Page.captureScreenshot").at("data").string());
    return Picture::load(_folder.write("picture.png", run({"base64", "--decode", text}).out));
}

} // namespace sconce::test
