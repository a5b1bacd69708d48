#pragma once

#include "assets/file_work.hpp"
#include "ui/theme.hpp"

#include <set>

namespace sconce::studio {

/// The folder tree, and the tiles of a folder, of a file's parts or of a search. A frame costs what
/// can be seen of them, however many there are.
class Browser {
public:
    Browser(Session& session, FileWork& files);

    /// Follows the index, the place and the query.
    void update();
    void draw_tree();
    void draw_path();
    void draw_tiles();

    /// Shows what is in a folder, or a file's parts.
    void enter(const std::string& path);
    /// Goes to where it lies, and selects it.
    void reveal(const Asset& asset);
    /// Selects the first that is shown, and takes the keys.
    void select_first();
    /// Null where the selection is no asset, or is a scene's nodes.
    [[nodiscard]] const Asset* selected() const;

    std::string query;
    bool as_list = false;
    bool wants_palette = false; ///< Set by the background's menu.

private:
    struct Row {
        const Asset* folder = nullptr;
        int depth = 0;
        bool has_folders = false;
    };

    void list_folders(const Asset& folder, int depth);
    void draw_row(const Row& row);
    void draw_tile(const Asset& asset, ImVec2 size);
    void paint_tile(const Asset& asset, bool hovered);
    void paint_line(const Asset& asset, bool hovered);
    void take_moves(const Asset& folder);
    void take_keys(int columns);
    void scroll_to_selection(int columns, float pitch);
    void activate(const Asset& asset);
    void draw_menu();
    void draw_menu_of(const Asset& asset);

    Session& _session;
    FileWork& _files;
    std::string _place;
    std::set<std::string> _unfolded;
    std::string _menu_path; ///< Empty for the background's.
    bool _menu_opens = false;
    bool _scrolls = false;
    bool _takes_focus = false;

    /// These are listed anew when the index, the place, the query or a fold changes.
    std::vector<const Asset*> _shown;
    std::vector<Row> _rows;
    uint64_t _listed_imports = 0;
    std::string _listed_query;
    bool _stale = true;
    uint64_t _listings = 0;
    int _drawn = 0;
};

} // namespace sconce::studio
