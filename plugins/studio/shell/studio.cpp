// The loop: when to draw, and when to sleep.
#include "shell/studio.hpp"

#include "shell/input.hpp"
#include "shell/painter.hpp"
#include "shell/shell.hpp"
#include "shell/trust.hpp"
#include "ui/probe.hpp"
#include "ui/state.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace sconce::studio {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// ImGui takes this many frames to show all that comes of an input.
constexpr int frames_to_settle = 3;
/// How often the files that are in use are looked at while nothing else happens.
constexpr Seconds longest_sleep{0.1};
/// For displays whose swap does not wait.
constexpr Seconds shortest_frame{1.0 / 120};
/// A frame counts for no more on ImGui's clock, or a slow one would break a double click.
constexpr Seconds longest_frame{0.05};

Clock::time_point after(double seconds) {
    return Clock::now() + std::chrono::ceil<Clock::duration>(Seconds(seconds));
}

class ImGuiScope {
public:
    ImGuiScope() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.UserData = &_state;
        io.IniFilename = nullptr;
        io.LogFilename = nullptr;
        io.ConfigInputTextCursorBlink = false;
        io.ConfigDragClickToInputText = true;
        io.ConfigWindowsMoveFromTitleBarOnly = true;
    }
    ImGuiScope(const ImGuiScope&) = delete;
    ImGuiScope& operator=(const ImGuiScope&) = delete;
    ~ImGuiScope() { ImGui::DestroyContext(); }

private:
    UiState _state;
};

Owned<sconce_window> open_window(const sconce_windows& windows) {
    const sconce_window_desc desc{
        .width = 1600, .height = 960, .title = "Sconce", .flags = SCONCE_WINDOW_FIT_DISPLAY};
    return own(windows, windows.open, windows.close, &desc);
}

class Loop final : public Frames {
public:
    Loop(PrivateContext& context, const PluginChoice& plugins, const Trust& trust,
         const StudioOptions& options)
        : _options(options), _windows(context.get().require<sconce_windows>()),
          _window(open_window(_windows)), _input(context.get(), _window, !options.probe.empty()),
          _painter(context.get()),
          _shell(context, plugins, *this, options.frames == 0, [&](const std::string& project) {
              return trust.plugins_for(project).folders == plugins.folders;
          }) {
        if (!options.probe.empty()) {
            _probe.emplace(options.probe);
        }
    }

    [[nodiscard]] Shell& shell() { return _shell; }
    [[nodiscard]] uint64_t frames() const { return _options.frames > 0 ? _counted : _frames; }
    [[nodiscard]] bool ended() const {
        return _shell.ended() || (_options.frames > 0 && _counted >= _options.frames);
    }

    void turn() {
        _input.collect();
        _shell.tick();
        if (_input.waiting() || _owed > 0 || Clock::now() >= std::min(_due, _tip_due)) {
            draw();
        } else {
            sleep();
        }

        while (_owed == 0 && _probe && _input.take_mark()) {
            _probe->write(_frames, ++_marks);
        }
    }

    void request(double seconds) override { _due = std::min(_due, after(seconds)); }
    void wake() override { _windows.wake(_windows.self); }
    [[nodiscard]] std::span<const sconce_event> events() const override { return _input.fed(); }

private:
    void sleep() {
        const Clock::time_point start = Clock::now();
        check(_windows.wait(
            _windows.self, _window,
            std::min<Seconds>(std::min(_due, _tip_due) - start, longest_sleep).count()));
        _slept += Clock::now() - start;
    }

    /// Returns false while there is nothing to draw into.
    bool follow_display() {
        float scale = 1;
        check(_windows.display_scale(_windows.self, _window, &scale));
        if (scale = std::clamp(scale, 0.75F, 4.0F); scale != _scale) {
            _scale = scale;
            apply_theme(scale);
            _painter.upload_fonts();
        }

        uint32_t width = 0;
        uint32_t height = 0;
        check(_windows.pixel_size(_windows.self, _window, &width, &height));
        if (width > 0 && height > 0) {
            ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
        }
        return width > 0 && height > 0;
    }

    void draw() {
        const Clock::time_point start = Clock::now();
        const bool asked = start >= _due;
        const bool seen = follow_display();
        _due = asked ? Clock::time_point::max() : _due;
        if (!seen && !_input.waiting()) {
            _owed = 0;
            _tip_due = Clock::time_point::max();
            return;
        }

        const bool stirred = _input.waiting();
        _input.feed();
        _owed = stirred ? frames_to_settle - 1 : std::max(_owed - 1, 0);
        build_frame(start);

        // A frame that another follows at once is not worth showing, unless it answers an input.
        if (seen && !_input.waiting() && (stirred || _owed == 0)) {
            _painter.paint(*ImGui::GetDrawData());
            check(_windows.swap_buffers(_windows.self, _window));
            ++_frames;
            _counted += _shell.ready() ? 1 : 0;
            if (_probe) {
                _probe->write(_frames, _marks);
            }
            std::this_thread::sleep_until(start + shortest_frame);
        }
    }

    void build_frame(Clock::time_point start) {
        const Seconds slept = std::exchange(_slept, {});
        const Seconds worked = start - std::exchange(_last_frame, start) - slept;
        ImGui::GetIO().DeltaTime =
            static_cast<float>((slept + std::clamp(worked, Seconds(1e-4), longest_frame)).count());

        UiState::get().tip_due = 0;
        _painter.start_frame();
        if (_probe) {
            _probe->start_frame();
        }
        ImGui::NewFrame();
        _shell.draw(_input);
        GImGui->DimBgRatio = ImGui::GetTopMostPopupModal() != nullptr ? 1 : 0;
        ImGui::Render();

        _input.show_cursor();
        if (std::string title = _shell.title(); title != _title) {
            _title = std::move(title);
            check(_windows.set_title(_windows.self, _window, _title.c_str()));
        }
        plan_next_frame();
    }

    void plan_next_frame() {
        // ImGui hides a new popup or tooltip while it measures it.
        const bool measuring =
            std::any_of(GImGui->Windows.begin(), GImGui->Windows.end(), [](ImGuiWindow* window) {
                return window->Active && window->Appearing && !window->IsFallbackWindow;
            });
        // A popup takes the size of what it held a frame before.
        float popups_height = 0;
        for (const ImGuiWindow* window : GImGui->Windows) {
            if (window->Active && (window->Flags & ImGuiWindowFlags_Popup) != 0) {
                popups_height += window->DC.CursorMaxPos.y - window->DC.CursorStartPos.y;
            }
        }
        if (std::exchange(_popups_height, popups_height) != popups_height || measuring) {
            _owed = std::max(_owed, 1);
        }
        if (_options.frames > 0 && _shell.ready()) {
            request(0);
        }
        const double tip = UiState::get().tip_due;
        _tip_due = tip > 0 ? after(tip + 0.01) : Clock::time_point::max();
        if (_input.repeating()) {
            request(1.0 / 60);
        }
    }

    const StudioOptions& _options;
    const sconce_windows& _windows;
    Owned<sconce_window> _window;
    ImGuiScope _imgui;
    Input _input;
    Painter _painter;
    std::optional<Probe> _probe;

    float _scale = 0;
    float _popups_height = 0;
    std::string _title;
    Clock::time_point _due = Clock::now();
    Clock::time_point _tip_due = Clock::time_point::max(); ///< Each frame sets it anew.
    Clock::time_point _last_frame = Clock::now();
    Seconds _slept{};
    int _owed = 0;
    uint64_t _frames = 0;
    uint64_t _counted = 0; ///< Those since the project has been open.
    uint64_t _marks = 0;
    Shell _shell;
};

} // namespace

uint64_t run_studio(Context context, const sconce_invocation& invocation,
                    const StudioOptions& options) {
    const Trust trust(context, options.project);
    const auto pass_on = [&](const Outcome& outcome) {
        for (const Problem& problem : outcome.problems) {
            context.report(problem);
        }
        check(outcome ? SCONCE_OK : SCONCE_FAILED);
    };

    // The window belongs to a context, so a project that needs other plugins gets a new one.
    for (std::string successor;;) {
        const PluginChoice plugins =
            trust.plugins_for(successor.empty() ? options.project : successor);
        PrivateContext own(plugins);
        std::optional<Loop> loop;
        pass_on(own.attempt([&] {
            loop.emplace(own, plugins, trust, options);
            if (!successor.empty()) {
                loop->shell().go_to(successor);
            } else if (!options.project.empty()) {
                loop->shell().open_project(options.project);
            }
        }));

        try {
            while (!loop->ended() && invocation.cancelled(invocation.self) == 0) {
                loop->turn();
            }
        } catch (const Failure&) {
            pass_on({false, loop->shell().problems()});
        }
        successor = loop->shell().successor();
        if (successor.empty()) {
            pass_on({true, loop->shell().problems()});
            return loop->frames();
        }
    }
}

} // namespace sconce::studio
