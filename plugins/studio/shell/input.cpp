#include "shell/input.hpp"

#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <cmath>

namespace sconce::studio {
namespace {

constexpr std::pair<ImGuiKey, int> key_map[] = {{ImGuiKey_Tab, SCONCE_KEY_TAB},
                                                {ImGuiKey_LeftArrow, SCONCE_KEY_LEFT},
                                                {ImGuiKey_RightArrow, SCONCE_KEY_RIGHT},
                                                {ImGuiKey_UpArrow, SCONCE_KEY_UP},
                                                {ImGuiKey_DownArrow, SCONCE_KEY_DOWN},
                                                {ImGuiKey_PageUp, SCONCE_KEY_PAGE_UP},
                                                {ImGuiKey_PageDown, SCONCE_KEY_PAGE_DOWN},
                                                {ImGuiKey_Home, SCONCE_KEY_HOME},
                                                {ImGuiKey_End, SCONCE_KEY_END},
                                                {ImGuiKey_Insert, SCONCE_KEY_INSERT},
                                                {ImGuiKey_Delete, SCONCE_KEY_DELETE},
                                                {ImGuiKey_Backspace, SCONCE_KEY_BACKSPACE},
                                                {ImGuiKey_Space, ' '},
                                                {ImGuiKey_Enter, SCONCE_KEY_ENTER},
                                                {ImGuiKey_Escape, SCONCE_KEY_ESCAPE},
                                                {ImGuiKey_KeyPadEnter, SCONCE_KEY_PAD_ENTER},
                                                {ImGuiKey_A, 'A'},
                                                {ImGuiKey_C, 'C'},
                                                {ImGuiKey_V, 'V'},
                                                {ImGuiKey_X, 'X'},
                                                {ImGuiKey_Y, 'Y'},
                                                {ImGuiKey_Z, 'Z'}};

/// Whether the key does nothing but type, which a text event tells of by itself.
bool only_types(const sconce_event& event) {
    const bool shift = event.code == SCONCE_KEY_LEFT_SHIFT || event.code == SCONCE_KEY_RIGHT_SHIFT;
    return ImGui::GetIO().WantTextInput && (event.code < SCONCE_KEY_ESCAPE || shift) &&
           (event.modifiers & ~SCONCE_MODIFIER_SHIFT) == 0;
}

/// Whether its order matters, so that it must have a frame to itself.
bool stands_alone(const sconce_event& event) {
    return event.type == SCONCE_EVENT_BUTTON || event.type == SCONCE_EVENT_DROP ||
           event.type == SCONCE_EVENT_CLOSE || event.type == SCONCE_EVENT_SCROLL ||
           (event.type == SCONCE_EVENT_KEY && event.pressed != 0 && !only_types(event));
}

/// A key's text comes with it, and a wheel's notches add up.
bool goes_with(const sconce_event& event, const sconce_event& alone) {
    return (alone.type == SCONCE_EVENT_KEY && event.type == SCONCE_EVENT_TEXT) ||
           (alone.type == SCONCE_EVENT_SCROLL && event.type == SCONCE_EVENT_SCROLL);
}

} // namespace

Input::Input(Context context, sconce_window window, bool marks)
    : _windows(context.require<sconce_windows>()), _window(window), _marks(marks) {
    check(_windows.accept_drops(_windows.self, window, 1));

    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [key, code] : key_map) {
        io.KeyMap[key] = code;
    }
    if (marks) {
        io.MouseDoubleClickTime = 1e6F;
        io.KeyRepeatDelay = 1e6F;
    }

    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
    io.ClipboardUserData = this;
    io.GetClipboardTextFn = [](void* self) {
        Input& input = *static_cast<Input*>(self);
        input._clipboard.clear();
        input._windows.get_clipboard(input._windows.self, input._window,
                                     append_to(input._clipboard));
        return input._clipboard.c_str();
    };
    io.SetClipboardTextFn = [](void* self, const char* text) {
        const Input& input = *static_cast<Input*>(self);
        input._windows.set_clipboard(input._windows.self, input._window, text);
    };
}

bool Input::is_mark(const sconce_event& event) const {
    return _marks && event.type == SCONCE_EVENT_KEY && event.code == SCONCE_KEY_PAUSE;
}

void Input::collect() {
    while (true) {
        sconce_event event;
        check(_windows.next_event(_windows.self, _window, &event));
        if (event.type == SCONCE_EVENT_NONE) {
            return;
        }

        if (event.type == SCONCE_EVENT_DROP) {
            Drop& drop = _drops.emplace_back(Drop{{event.x, event.y}, {}});
            for (uint32_t index = 0; index < event.code; ++index) {
                check(_windows.dropped_path(_windows.self, _window, index,
                                            append_to(drop.paths.emplace_back())));
            }
        }
        if (!is_mark(event) || event.pressed != 0) {
            _queue.push_back(event);
        }
    }
}

bool Input::take_mark() {
    if (_queue.empty() || !is_mark(_queue.front())) {
        return false;
    }
    _queue.pop_front();

    // Only clicks between the same two marks make a double click.
    std::ranges::fill(ImGui::GetIO().MouseClickedTime, -static_cast<double>(FLT_MAX));
    return true;
}

void Input::feed() {
    _fed.clear();
    _drop.reset();
    while (waiting()) {
        const sconce_event event = _queue.front();
        if (!_fed.empty() &&
            (stands_alone(_fed[0]) ? !goes_with(event, _fed[0]) : stands_alone(event))) {
            return;
        }
        _queue.pop_front();
        _fed.push_back(event);
        apply(event);
    }
}

void Input::apply(const sconce_event& event) {
    ImGuiIO& io = ImGui::GetIO();
    if (event.type != SCONCE_EVENT_DROP && event.type != SCONCE_EVENT_CLOSE) {
        io.KeyShift = (event.modifiers & SCONCE_MODIFIER_SHIFT) != 0;
        io.KeyCtrl = (event.modifiers & SCONCE_MODIFIER_CONTROL) != 0;
        io.KeyAlt = (event.modifiers & SCONCE_MODIFIER_ALT) != 0;
        io.KeySuper = (event.modifiers & SCONCE_MODIFIER_SUPER) != 0;
    }

    switch (event.type) {
    case SCONCE_EVENT_BUTTON:
        io.MouseDown[event.code] = event.pressed != 0;
        [[fallthrough]];
    case SCONCE_EVENT_POINTER:
        io.MousePos = {std::floor(event.x), std::floor(event.y)};
        break;
    case SCONCE_EVENT_LEAVE:
        if (!ImGui::IsAnyMouseDown()) {
            io.MousePos = {-FLT_MAX, -FLT_MAX};
        }
        break;
    case SCONCE_EVENT_SCROLL:
        io.MouseWheelH += event.x;
        io.MouseWheel += event.y;
        break;
    case SCONCE_EVENT_KEY:
        io.KeysDown[event.symbol] = event.symbol != 0 && event.pressed != 0 && !only_types(event);
        break;
    case SCONCE_EVENT_TEXT:
        io.AddInputCharacter(event.code);
        break;
    case SCONCE_EVENT_FOCUS:
        std::ranges::fill(io.KeysDown, false);
        break;
    case SCONCE_EVENT_DROP:
        _drop = std::move(_drops.front());
        _drops.pop_front();
        break;
    default:
        break;
    }
}

bool Input::has(uint32_t type) const {
    return std::ranges::any_of(_fed, [&](const sconce_event& event) { return event.type == type; });
}

bool Input::repeating() const {
    const bool* keys = ImGui::GetIO().KeysDown;
    return std::count(keys, keys + SCONCE_KEY_LEFT_SHIFT, true) > 0;
}

void Input::show_cursor() const {
    uint32_t cursor = SCONCE_CURSOR_ARROW;
    switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
        cursor = SCONCE_CURSOR_TEXT;
        break;
    case ImGuiMouseCursor_ResizeEW:
        cursor = SCONCE_CURSOR_RESIZE_X;
        break;
    case ImGuiMouseCursor_ResizeNS:
        cursor = SCONCE_CURSOR_RESIZE_Y;
        break;
    case ImGuiMouseCursor_Hand:
        cursor = SCONCE_CURSOR_HAND;
        break;
    case ImGuiMouseCursor_ResizeAll:
    case ImGuiMouseCursor_ResizeNESW:
    case ImGuiMouseCursor_ResizeNWSE:
        cursor = SCONCE_CURSOR_CROSS;
        break;
    default:
        break;
    }
    check(_windows.set_cursor(_windows.self, _window, cursor));
}

} // namespace sconce::studio
