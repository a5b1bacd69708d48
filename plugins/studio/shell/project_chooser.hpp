#pragma once

#include "shell/preferences.hpp"

namespace sconce::studio {

/// The start screen, and the dialog that opens or starts a project.
class ProjectChooser {
public:
    ProjectChooser(PrivateContext& context, const Preferences& preferences)
        : _context(context), _preferences(preferences) {}

    void draw_start_screen(const std::optional<Drop>& drop);
    void ask(bool for_new);
    /// Gives a project once one has been chosen, here or on the start screen.
    std::optional<std::string> draw_dialog();
    /// Says why a project could not be opened or started, if it could not.
    void show(const Outcome& outcome);

private:
    struct Entry {
        std::string name;
        bool is_project = false;
    };

    void draw_recent(float width);
    void draw_folders();
    void draw_new_fields();
    void list();
    void confirm();

    PrivateContext& _context;
    const Preferences& _preferences;
    std::optional<std::string> _chosen;
    std::string _failure;

    bool _open = false;
    bool _for_new = false;
    std::string _folder;
    std::string _name = "game";
    int _template = 0;
    std::optional<std::string> _listed; ///< The folder that `_entries` are of.
    std::vector<Entry> _entries;
    bool _is_project = false;
};

} // namespace sconce::studio
