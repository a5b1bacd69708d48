#pragma once

#include "session/workspace.hpp"
#include "shell/input.hpp"
#include "shell/unsaved_prompt.hpp"

#include <array>

namespace sconce::studio {

/// The two docks and the tabs beside them, and which of them has the focus.
class Layout {
public:
    /// By `Dock`.
    struct Docks {
        std::array<float, 2> sizes{340, 280}; ///< As for `px`.
        std::array<bool, 2> shown{true, true};
    };

    Layout(Session& session, UnsavedPrompt& prompt) : _session(session), _prompt(prompt) {}

    void draw(ImVec2 min, ImVec2 max, const std::optional<Drop>& drop);

    /// The panel that would take an action, or null.
    [[nodiscard]] Panel* taker_of(Action action) const;
    /// Unfolds its dock, and gives it the focus.
    void reveal(std::string_view panel);
    /// Those of its documents that are dirty.
    [[nodiscard]] std::vector<Document*> unsaved_in(const Workspace::Tab& tab) const;
    /// Asks first if it is dirty.
    void close(const Workspace::Tab& tab);

    Docks docks;

private:
    struct Area {
        ImVec2 min;
        ImVec2 max;

        [[nodiscard]] bool holds(ImVec2 point) const;
    };

    float room_for(Dock dock, float most);
    void draw_splitter(Dock dock, Area area, float size);
    void draw_dock(Dock dock, Area area);
    void draw_centre(Area area);
    void draw_tabs(Area area);
    void draw_tab(const Workspace::Tab& tab, float width);
    void draw_conflicts(Area& area);
    void draw_panel(Panel& panel, ImGuiID id, Area area);

    Session& _session;
    UnsavedPrompt& _prompt;
    std::optional<Dock> _focus; ///< None stands for the centre.
    uint32_t _front_serial = 0;
    const Drop* _drop = nullptr; ///< Until a panel takes it.
};

} // namespace sconce::studio
