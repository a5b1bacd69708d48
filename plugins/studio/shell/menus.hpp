#pragma once

#include "shell/layout.hpp"

namespace sconce::studio {

/// The menu bar and the shortcuts, which come from one table.
class Menus {
public:
    /// What only the shell can do.
    enum class Wish : uint8_t { none, new_project, open_project, close_project, export_game, quit };

    Menus(Session& session, Layout& layout);

    /// The frame padding that gives the bar its height.
    static ImVec2 padding();
    /// Runs ahead of the panels.
    Wish draw();
    /// Runs after them, so that a save has what a field gives as it is left.
    void finish_frame();

private:
    struct Entry {
        std::string_view menu;
        std::string text; ///< Empty for a line between groups.
        const char* icon = nullptr;
        int key = 0;
        unsigned modifiers = 0;
        std::function<void()> run;
        std::function<bool()> enabled;
        std::function<bool()> checked;
        /// Whether its keys mean something else in a text field.
        bool yields_to_text = false;
    };

    void add_file_menu();
    void add_edit_menu();
    void add_view_menu();
    void add_action(std::string_view menu, const char* text, const char* icon, int key,
                    unsigned modifiers, Action action);
    void draw_menu(const char* menu);
    void draw_buttons();
    void take_shortcuts();
    void run(std::string_view text);
    void save();
    void play();
    void step_tabs(int step);

    Session& _session;
    Layout& _layout;
    std::vector<Entry> _entries;
    Wish _wish = Wish::none;
    std::function<void()> _afterwards;
};

} // namespace sconce::studio
