// The player of a native export. It plays the game.pack that lies beside it.
#include "game.hpp"

#include <sconce/cpp/files.hpp>

#include <charconv>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <dlfcn.h>

using namespace sconce;
using namespace sconce::player;

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto minimised_interval = 50ms;
/// For displays whose swap does not wait.
constexpr auto shortest_frame = 4ms;

/// A plugin looks for its libraries where it was built, unless they are loaded already.
void load_libraries(const std::filesystem::path& folder, const Settings& settings) {
    for (const std::string& name : settings.libraries) {
        const std::filesystem::path path = folder / "lib" / to_path(name);
        if (dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL) == nullptr) {
            fail({.message = dlerror()});
        }
    }
}

void play(uint64_t frames) {
    const std::filesystem::path folder = std::filesystem::canonical("/proc/self/exe").parent_path();
    const Settings settings(from_path(folder / "game.json"));
    load_libraries(folder, settings);

    // A game has the plugins that it was exported with, on its author's machine too.
    unsetenv("SCONCE_PLUGIN_PATH");

    Game game(settings, from_path(folder / "game.pack"));
    while (frames > 0 && !game.closed()) {
        const Clock::time_point now = Clock::now();
        const bool shown =
            game.show_frame(std::chrono::duration<double>(now.time_since_epoch()).count());
        frames -= shown ? 1 : 0;
        std::this_thread::sleep_until(now + (shown ? shortest_frame : minimised_interval));
    }
}

bool read_count(std::string_view text, uint64_t& count) {
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), count);
    return error == std::errc() && stop == text.end();
}

} // namespace

int main(int count, char** arguments) {
    uint64_t frames = UINT64_MAX;
    if (count > 1 && (count != 3 || std::string_view(arguments[1]) != "--frames" ||
                      !read_count(arguments[2], frames))) {
        std::fprintf(stderr, "usage: %s [--frames N]\n", arguments[0]);
        return 2;
    }

    try {
        play(frames);
        return 0;
    } catch (...) {
        explain_exception();
        return 1;
    }
}
