// Dropping follows the XDND protocol, version 5.
#include "support/desktop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <span>
#include <stdexcept>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <poll.h>

namespace sconce::test {
namespace {

constexpr int patience_ms = 120'000;

std::string uri_list(const std::vector<std::string>& paths) {
    std::string list;
    for (const std::string& path : paths) {
        list += "file://";
        for (const char letter : path) {
            const auto byte = static_cast<unsigned char>(letter);
            const bool plain = std::isalnum(byte) != 0 || letter == '/' || letter == '.';
            list += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
        }
        list += "\r\n";
    }
    return list;
}

} // namespace

struct Desktop::Connection {
    [[nodiscard]] long atom(const char* name) const {
        return static_cast<long>(XInternAtom(display, name, False));
    }

    void send(Window to, const char* type, std::array<long, 5> words) const {
        XEvent event{};
        event.xclient.type = ClientMessage;
        event.xclient.window = to;
        event.xclient.message_type = atom(type);
        event.xclient.format = 32;
        std::copy(words.begin(), words.end(), event.xclient.data.l);
        XSendEvent(display, to, False, NoEventMask, &event);
        XSync(display, False);
    }

    void set_text(Window window, Atom property, Atom type, const std::string& text) const {
        XChangeProperty(display, window, property, type, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()),
                        static_cast<int>(text.size()));
        XSync(display, False);
    }

    /// Meanwhile, hands `selection` to whoever asks.
    void await(const char* type, const std::string& selection) const {
        while (true) {
            pollfd socket{.fd = ConnectionNumber(display), .events = POLLIN};
            if (XPending(display) == 0 && poll(&socket, 1, patience_ms) == 0) {
                throw std::runtime_error(fmt::format("the window has sent no {}", type));
            }

            XEvent event{};
            XNextEvent(display, &event);
            if (event.type == ClientMessage &&
                static_cast<long>(event.xclient.message_type) == atom(type)) {
                return;
            }
            if (event.type == SelectionRequest) {
                const XSelectionRequestEvent request = event.xselectionrequest;
                set_text(request.requestor, request.property, request.target, selection);
                event.xselection = {.type = SelectionNotify,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property,
                                    .time = request.time};
                XSendEvent(display, request.requestor, False, NoEventMask, &event);
            }
        }
    }

    Display* display = nullptr;
};

Desktop::Desktop(const std::string& display) : _connection(std::make_unique<Connection>()) {
    _connection->display = XOpenDisplay(display.empty() ? nullptr : display.c_str());
    if (_connection->display == nullptr) {
        throw std::runtime_error("cannot open the display " + display);
    }
}

Desktop::~Desktop() {
    XCloseDisplay(_connection->display);
}

Desktop::Window Desktop::find(const std::string& words) const {
    Display* display = _connection->display;
    Window root = 0;
    Window parent = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);

    Window found = 0;
    for (const Window child : std::span(children, count)) {
        XWindowAttributes attributes{};
        XGetWindowAttributes(display, child, &attributes);
        XTextProperty title{};
        if (attributes.map_state == IsViewable &&
            XGetTextProperty(display, child, &title, _connection->atom("_NET_WM_NAME")) != 0) {
            const std::string_view text = reinterpret_cast<const char*>(title.value);
            found = text.find(words) != std::string_view::npos ? child : found;
            XFree(title.value);
        }
    }
    XFree(children);
    return found;
}

Picture Desktop::picture(Window window) const {
    XWindowAttributes size{};
    XGetWindowAttributes(_connection->display, window, &size);
    XImage* image =
        XGetImage(_connection->display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);

    // A screen of 24 bits has blue, green, red and a spare byte.
    Picture picture{size.width, size.height, {}};
    picture.pixels.resize(size_t{4} * size.width * size.height);
    uint8_t* to = picture.pixels.data();
    for (ptrdiff_t y = 0; y < size.height; ++y) {
        const char* from = image->data + y * image->bytes_per_line;
        for (int x = 0; x < size.width; ++x, from += 4, to += 4) {
            to[0] = from[2];
            to[1] = from[1];
            to[2] = from[0];
            to[3] = 255;
        }
    }
    XDestroyImage(image);
    return picture;
}

void Desktop::ask_to_close(Window window) const {
    _connection->send(window, "WM_PROTOCOLS", {_connection->atom("WM_DELETE_WINDOW")});
}

void Desktop::drop(Window window, int x, int y, const std::vector<std::string>& paths) const {
    const Connection& to = *_connection;
    const Window root = DefaultRootWindow(to.display);
    const Window own = XCreateSimpleWindow(to.display, root, 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(to.display, to.atom("XdndSelection"), own, CurrentTime);

    Window child = 0;
    XTranslateCoordinates(to.display, window, root, x, y, &x, &y, &child);
    const auto source = static_cast<long>(own);
    to.send(window, "XdndEnter", {source, 5L << 24, to.atom("text/uri-list")});
    to.send(window, "XdndPosition", {source, 0, x << 16 | y, 0, to.atom("XdndActionCopy")});
    to.await("XdndStatus", "");
    to.send(window, "XdndDrop", {source});
    to.await("XdndFinished", uri_list(paths));
    XDestroyWindow(to.display, own);
}

void Desktop::set_scale(double scale) const {
    _connection->set_text(DefaultRootWindow(_connection->display), XA_RESOURCE_MANAGER, XA_STRING,
                          fmt::format("Xft.dpi:\t{}\n", 96 * scale));
}

} // namespace sconce::test
