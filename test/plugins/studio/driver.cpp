#include "driver.hpp"

#include <sconce/cpp/json.hpp>

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <optional>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sconce::test {
namespace {

using namespace std::chrono_literals;

/// SCONCE_PATIENCE gives other seconds, for whoever is writing a test.
std::chrono::seconds patience() {
    const char* given = std::getenv("SCONCE_PATIENCE");
    return given != nullptr ? std::chrono::seconds(std::stoi(given)) : 120s;
}

/// A process that does not outlive this object, nor the test.
class Child {
public:
    Child(const std::vector<std::string>& arguments, const std::string& out,
          const std::string& err) {
        std::vector<char*> pointers(arguments.size() + 1);
        for (size_t index = 0; index < arguments.size(); ++index) {
            pointers[index] = const_cast<char*>(arguments[index].c_str());
        }
        _id = fork();
        if (_id == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
            dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
            execvp(pointers[0], pointers.data());
            _exit(127);
        }
        if (_id < 0) {
            throw std::runtime_error("cannot run " + arguments[0]);
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { end(SIGTERM); }

    void end(int signal) {
        if (running()) {
            kill(_id, signal);
            _ended = waitpid(_id, &_status, 0) == _id;
        }
    }

    bool running() {
        _ended = _ended || waitpid(_id, &_status, WNOHANG) == _id;
        return !_ended;
    }

    [[nodiscard]] int exit_code() const {
        return WIFEXITED(_status) ? WEXITSTATUS(_status) : 128 + WTERMSIG(_status);
    }

private:
    pid_t _id = 0;
    int _status = 0;
    bool _ended = false;
};

} // namespace

struct Studio::Parts {
    void read_probe() {
        std::ifstream file(scratch.path("probe.json"));
        std::string text(std::istreambuf_iterator<char>(file), {});
        if (text.empty() || text == probe_text) {
            return;
        }

        const Json probe = Json::parse(text, {}, "PLG061");
        probe_text = std::move(text);
        frames = static_cast<uint64_t>(probe.at("frames").number());
        marks_seen = static_cast<uint64_t>(probe.at("marks").number());
        widgets.clear();
        for (const Json& entry : probe.at("names").items()) {
            const std::vector<Json>& words = entry.items();
            const auto at = [&](size_t index) { return static_cast<int>(words[index].number()); };
            widgets[words[0].string()] = {{at(1), at(2)}, {at(3), at(4)}, words[5].string()};
        }
    }

    Scratch scratch;
    std::optional<Child> server;
    std::string display;
    std::optional<Desktop> desktop;
    std::optional<Child> studio;
    Desktop::Window window = 0;

    std::string probe_text;
    std::map<std::string, Widget> widgets;
    uint64_t frames = 0;
    uint64_t marks_seen = 0;
    uint64_t marks_sent = 0;
};

Point Widget::at(double x, double y) const {
    return {min.x + static_cast<int>(x * (max.x - min.x)),
            min.y + static_cast<int>(y * (max.y - min.y))};
}

Studio::Studio(const std::string& project, const StudioSetup& setup)
    : _parts(std::make_unique<Parts>()) {
    Parts& parts = *_parts;
    const Scratch& scratch = parts.scratch;
    const std::string number = scratch.write("display", "");
    parts.server.emplace(
        std::vector<std::string>{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-r", "-screen",
                                 "0", fmt::format("{}x{}x24", setup.width, setup.height)},
        number, scratch.write("server", ""));
    wait_until([&] { return contents_of(number).ends_with('\n'); }, "the X server");
    parts.display = fmt::format(":{}", std::stoi(contents_of(number)));
    parts.desktop.emplace(parts.display);
    parts.desktop->set_scale(setup.scale);

    const std::string home = setup.home.empty() ? scratch.path("home") : setup.home;
    std::vector<std::string> words{"env",
                                   "DISPLAY=" + parts.display,
                                   "XDG_CONFIG_HOME=" + home,
                                   build_path("bin/sconce"),
                                   "studio",
                                   "--probe",
                                   scratch.path("probe.json")};
    if (!project.empty()) {
        words.push_back(project);
    }
    words.insert(words.end(), setup.arguments.begin(), setup.arguments.end());
    parts.studio.emplace(words, scratch.write("out", ""), scratch.write("err", ""));

    widget("ready");
    parts.window = parts.desktop->find("Sconce");
    if (setup.wait) {
        wait_for("ready", "yes");
    }
    // With no window manager, the keys go to the window under the pointer.
    move_to(Point{setup.width / 2, 2});
}

Studio::~Studio() {
    _parts->studio->end(SIGKILL);
}

std::map<std::string, Widget> Studio::widgets(const std::string& prefix) const {
    _parts->read_probe();
    std::map<std::string, Widget> found = _parts->widgets;
    std::erase_if(found, [&](const auto& entry) { return !entry.first.starts_with(prefix); });
    return found;
}

bool Studio::has(const std::string& name) const {
    _parts->read_probe();
    return _parts->widgets.contains(name);
}

Widget Studio::widget(const std::string& name) const {
    wait_until([&] { return has(name); }, fmt::format("'{}'", name));
    return _parts->widgets.at(name);
}

uint64_t Studio::frames() const {
    _parts->read_probe();
    return _parts->frames;
}

void Studio::wait_until(const std::function<bool()>& condition, const std::string& what) const {
    const auto end = std::chrono::steady_clock::now() + patience();
    for (auto pause = 2ms;; pause = std::min(pause + 1ms, 25ms)) {
        const bool gone = _parts->studio && !running();
        if (condition()) {
            return;
        }
        if (gone) {
            throw std::runtime_error(fmt::format(
                "the studio ended with {} during the wait for {}:\n{}", _parts->studio->exit_code(),
                what, contents_of(_parts->scratch.path("err"))));
        }
        if (std::chrono::steady_clock::now() > end) {
            break;
        }
        std::this_thread::sleep_for(pause);
    }

    std::string names;
    for (const auto& [name, each] : widgets()) {
        names += fmt::format("\n  {}{}{}", name, each.value.empty() ? "" : " = ", each.value);
    }
    if (_parts->window != 0) {
        screenshot("failure");
    }
    throw std::runtime_error(fmt::format("the wait for {} ran out; see {}. There were:{}", what,
                                         build_path("test/screenshots/failure.png"), names));
}

void Studio::wait_for(const std::string& name, const std::string& value) const {
    wait_until([&] { return has(name) && _parts->widgets.at(name).value == value; },
               fmt::format("'{}' to be '{}'", name, value));
}

void Studio::wait_until_gone(const std::string& name) const {
    wait_until([&] { return !has(name); }, fmt::format("'{}' to go", name));
}

void Studio::wait_until_idle() {
    do {
        wait_for("busy", "no");
        settle();
    } while (value("busy") != "no");
}

void Studio::act(std::vector<std::string> words) {
    words.insert(words.begin(), {"env", "DISPLAY=" + _parts->display, "xdotool"});
    words.insert(words.end(), {"key", "--delay", "0", "Pause"});
    if (const Outcome outcome = run(words); outcome.exit_code != 0) {
        throw std::runtime_error("xdotool has failed: " + outcome.err);
    }

    ++_parts->marks_sent;
    wait_until(
        [&] {
            _parts->read_probe();
            return _parts->marks_seen >= _parts->marks_sent ||
                   (!running() && _parts->studio->exit_code() <= 1);
        },
        "the input to be taken");
}

Point Studio::place_of(const Target& target) const {
    return target.name.empty() ? target.point : widget(target.name).centre();
}

void Studio::move_to(const Target& target) {
    const Point at = place_of(target);
    act({"mousemove", std::to_string(at.x), std::to_string(at.y)});
}

void Studio::click(const Target& target, int button, const std::string& held) {
    const Point at = place_of(target);
    std::vector<std::string> words{
        "mousemove",           std::to_string(at.x),   std::to_string(at.y),
        "mousedown",           std::to_string(button), "mouseup",
        std::to_string(button)};
    if (!held.empty()) {
        words.insert(words.begin(), {"keydown", held});
        words.insert(words.end(), {"keyup", held});
    }
    act(words);
}

void Studio::double_click(const Target& target) {
    const Point at = place_of(target);
    act({"mousemove", std::to_string(at.x), std::to_string(at.y), "mousedown", "1", "mouseup", "1",
         "mousedown", "1", "mouseup", "1"});
}

void Studio::press(int button) {
    act({"mousedown", std::to_string(button)});
}

void Studio::release(int button) {
    act({"mouseup", std::to_string(button)});
}

void Studio::drag(const Target& from, const Target& to, int button, int steps) {
    const Point start = place_of(from);
    const Point end = place_of(to);
    act({"mousemove", std::to_string(start.x), std::to_string(start.y), "mousedown",
         std::to_string(button)});
    for (int step = 1; step <= steps; ++step) {
        move_to(start + Point{(end.x - start.x) * step / steps, (end.y - start.y) * step / steps});
    }
    release(button);
}

void Studio::scroll(const Target& target, int notches) {
    const Point at = place_of(target);
    act({"mousemove", std::to_string(at.x), std::to_string(at.y), "click", "--delay", "0",
         "--repeat", std::to_string(std::abs(notches)), notches > 0 ? "4" : "5"});
}

void Studio::scroll_to(const std::string& name, const Target& area) {
    const Point at = place_of(area);
    for (int turn = 0; turn < 40 && !has(name); ++turn) {
        scroll(at, turn == 20 ? 100 : -3);
    }
    widget(name);
}

void Studio::key(const std::string& keys) {
    std::vector<std::string> words{"key", "--delay", "4"};
    std::istringstream stream(keys);
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    act(words);
}

void Studio::key_to_new_window(const std::string& key, const std::string& title) {
    run({"env", "DISPLAY=" + _parts->display, "xdotool", "key", key});
    wait_for("title", title);
    wait_for("ready", "yes");
    _parts->window = _parts->desktop->find("Sconce");
    _parts->marks_sent = 0;
}

void Studio::hold(const std::string& key, bool down) {
    act({down ? "keydown" : "keyup", key});
}

void Studio::type(const std::string& text) {
    // xdotool would type a line's end as Linefeed, and not as Enter.
    const size_t end = text.find('\n');

    // GLFW takes a key that goes down twice in one millisecond for an input method's echo.
    if (run({"env", "DISPLAY=" + _parts->display, "xdotool", "type", "--delay", "6", "--",
             text.substr(0, end)})
            .exit_code != 0) {
        throw std::runtime_error("xdotool cannot type " + text);
    }
    if (end == std::string::npos) {
        settle();
        return;
    }
    key("Return");
    if (end + 1 < text.size()) {
        type(text.substr(end + 1));
    }
}

void Studio::fill(const Target& field, const std::string& text) {
    click(field, 1, "ctrl");
    key("ctrl+a");
    type(text + "\n");
}

void Studio::drop(const Target& target, const std::vector<std::string>& paths) {
    const Point at = place_of(target);
    move_to(at);
    _parts->desktop->drop(_parts->window, at.x, at.y, paths);
    settle();
}

std::string Studio::find_asset(const std::string& path) {
    std::string name = "asset/" + path;
    if (!has(name)) {
        key("ctrl+p");
        type(path.substr(path.find_first_of("/:") + 1));
        widget(name);
    }
    return name;
}

Picture Studio::picture() const {
    return _parts->desktop->picture(_parts->window);
}

Picture Studio::picture(const std::string& name) const {
    const Widget area = widget(name);
    const Picture whole = picture();
    return Picture::drawn(area.max.x - area.min.x, area.max.y - area.min.y,
                          [&](int x, int y) { return whole.at(area.min.x + x, area.min.y + y); });
}

void Studio::screenshot(const std::string& name) const {
    const std::string folder = build_path("test/screenshots");
    std::filesystem::create_directories(folder);
    std::ofstream(fmt::format("{}/{}.png", folder, name), std::ios::binary) << picture().png();
}

void Studio::ask_to_close() {
    _parts->desktop->ask_to_close(_parts->window);
    wait_until([&] { return !running() || has("unsaved/discard"); }, "the studio to end or ask");
}

bool Studio::running() const {
    return _parts->studio->running();
}

Outcome Studio::outcome() {
    wait_until([&] { return !running(); }, "the studio to end");
    return {_parts->studio->exit_code(), contents_of(_parts->scratch.path("out")),
            contents_of(_parts->scratch.path("err"))};
}

Outcome Studio::quit() {
    ask_to_close();
    if (running()) {
        settle();
        click("unsaved/discard");
    }
    return outcome();
}

std::map<std::string, std::string> files_of(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const std::string name = entry.path().lexically_relative(folder);
        if (entry.is_regular_file() && !name.starts_with(".cache/")) {
            files[name] = contents_of(entry.path());
        }
    }
    return files;
}

} // namespace sconce::test
