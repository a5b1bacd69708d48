/// What other programs on a desktop do to a window.
#pragma once

#include "support/picture.hpp"

#include <memory>

namespace sconce::test {

/// A connection to an X server.
class Desktop {
public:
    using Window = unsigned long;

    /// Empty stands for the one in DISPLAY.
    explicit Desktop(const std::string& display = {});
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// A window on the screen whose title holds `words`, or 0.
    [[nodiscard]] Window find(const std::string& words) const;
    [[nodiscard]] Picture picture(Window window) const;
    /// As its title bar's button would.
    void ask_to_close(Window window) const;
    /// Drops files at a point of the window, as a file manager does, and waits until the window's
    /// program has read them.
    void drop(Window window, int x, int y, const std::vector<std::string>& paths) const;
    /// For the programs that start from now on.
    void set_scale(double scale) const;

private:
    struct Connection;
    std::unique_ptr<Connection> _connection;
};

} // namespace sconce::test
