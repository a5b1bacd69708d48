/// Runs `sconce studio` on an X server of its own, and uses it as a person would. Widgets are found
/// by the names that `--probe` publishes.
///
/// Each input returns once the studio has drawn all that follows from it at once. What follows from
/// work behind the frame must be waited for. A wait that runs out throws, with the names that there
/// were and the place of a screenshot.
#pragma once

#include "support/desktop.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"

#include <map>

namespace sconce::test {

struct Point {
    int x = 0;
    int y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
};

struct Widget {
    Point min;
    Point max;
    std::string value;

    /// The point at these fractions of its width and height.
    [[nodiscard]] Point at(double x, double y) const;
    [[nodiscard]] Point centre() const { return at(0.5, 0.5); }
};

/// A widget's name, which stands for its centre once it is there; or a point of the window.
struct Target {
    Target(const char* widget) : name(widget) {}
    Target(std::string widget) : name(std::move(widget)) {}
    Target(Point place) : point(place) {}

    std::string name;
    Point point;
};

struct StudioSetup {
    int width = 1280;
    int height = 800;
    double scale = 1;
    std::vector<std::string> arguments; ///< More of them, such as "--trust-project".
    std::string home; ///< Where it keeps its preferences; by default a new folder.
    bool wait = true; ///< Whether to wait until the project is open.
};

class Studio {
public:
    /// An empty `project` shows the start screen.
    explicit Studio(const std::string& project, const StudioSetup& setup = {});
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio();

    /// Those of the last frame that start with `prefix`. These two do not wait.
    [[nodiscard]] std::map<std::string, Widget> widgets(const std::string& prefix = {}) const;
    [[nodiscard]] bool has(const std::string& name) const;
    /// These two wait until it is there.
    Widget widget(const std::string& name) const;
    std::string value(const std::string& name) const { return widget(name).value; }
    /// How many frames have been shown.
    [[nodiscard]] uint64_t frames() const;

    /// `what` is for the message.
    void wait_until(const std::function<bool()>& condition, const std::string& what) const;
    void wait_for(const std::string& name, const std::string& value) const;
    void wait_until_gone(const std::string& name) const;
    /// Until no import, job or thumbnail is left.
    void wait_until_idle();

    void move_to(const Target& target);
    /// Buttons are 1 left, 2 middle and 3 right. `held` is a key such as "alt" or "ctrl".
    void click(const Target& target, int button = 1, const std::string& held = {});
    void double_click(const Target& target);
    void press(int button = 1);
    void release(int button = 1);
    /// Moves in `steps`, each of which gets its frames.
    void drag(const Target& from, const Target& to, int button = 1, int steps = 3);
    /// Positive is away from the user.
    void scroll(const Target& target, int notches);
    /// Turns the wheel over `area` until the widget shows.
    void scroll_to(const std::string& name, const Target& area);

    /// As xdotool spells them, with spaces between: "ctrl+s", "F2 Return".
    void key(const std::string& keys);
    /// For a key after which the studio has a new window, with this title.
    void key_to_new_window(const std::string& key, const std::string& title);
    void hold(const std::string& key, bool down);
    void type(const std::string& text);
    /// Replaces the text of a field or of a number, and presses Enter.
    void fill(const Target& field, const std::string& text);
    void drop(const Target& target, const std::vector<std::string>& paths);

    /// Searches for an asset such as "assets/hero.png" in the Assets panel, and gives its name.
    std::string find_asset(const std::string& path);
    void open_asset(const std::string& path) { double_click(find_asset(path)); }

    [[nodiscard]] Picture picture() const;
    [[nodiscard]] Picture picture(const std::string& name) const;
    /// Saves the window as test/screenshots/<name>.png in the build folder, to be looked at.
    void screenshot(const std::string& name) const;

    /// As the title bar's button does.
    void ask_to_close();
    [[nodiscard]] bool running() const;
    /// Waits for the studio to end.
    Outcome outcome();
    /// Closes it without saving.
    Outcome quit();

private:
    struct Parts;

    [[nodiscard]] Point place_of(const Target& target) const;
    void act(std::vector<std::string> words);
    void settle() { act({}); }

    std::unique_ptr<Parts> _parts;
};

/// Every file below a folder, but for `.cache/`, with its bytes.
std::map<std::string, std::string> files_of(const std::string& folder);

} // namespace sconce::test
