/// Headless Chromium, driven through its DevTools protocol, and a web server for it.
#pragma once

#include "support/folders.hpp"
#include "support/picture.hpp"

#include <sconce/cpp/json.hpp>

#include <sys/types.h>

namespace sconce::test {

/// A program that runs beside the test. A socket is its descriptors 3 and 4.
class Companion {
public:
    explicit Companion(std::vector<std::string> arguments);
    Companion(const Companion&) = delete;
    Companion& operator=(const Companion&) = delete;
    ~Companion();

    void send(std::string_view bytes) const;
    /// Waits for the next bytes that end with `end`.
    std::string receive(char end);

private:
    pid_t _process = 0;
    int _socket = -1;
    std::string _received;
};

/// Serves a folder to this machine alone.
class Server {
public:
    explicit Server(const std::string& folder);

    [[nodiscard]] std::string url(const std::string& path) const { return _root + path; }

private:
    Companion _python;
    std::string _root;
};

/// One page, whose frames are drawn only when the test says, and at the times that it says.
class Browser {
public:
    Browser();

    Json call(const char* method, Json parameters = Json::object());
    /// The value of an expression, or of the promise that it gives, as text.
    std::string evaluate(const std::string& expression);
    void wait_until(const std::string& condition);

    /// In CSS pixels.
    void resize(int width, int height, double pixel_ratio = 1);
    /// Returns once the game waits for its first frame, or has failed.
    void open(const std::string& url);
    void frame(double seconds);
    /// `code` is a `KeyboardEvent`'s.
    void key(const char* code, bool pressed);
    Picture picture();

    /// What the page has written to its console, with WebGL's warnings.
    std::string console;

private:
    Scratch _folder;
    Companion _chromium;
    std::string _session;
    int _calls = 0;
};

} // namespace sconce::test
