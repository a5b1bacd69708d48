/// The list of a scene's nodes.
#pragma once

#include "scene/open_scene.hpp"
#include "ui/theme.hpp"

#include <set>

namespace sconce::studio::scene {

class Tree {
public:
    /// What the user has asked for that is not the tree's to do.
    struct Requests {
        bool frame = false;
        const Asset* dropped = nullptr; ///< Where it has been placed.
    };

    explicit Tree(OpenScene& scene) : _scene(scene) {}

    Requests draw(bool spatial);
    void rename_selected();
    void focus_search() { _focus_search = true; }

private:
    void list_rows();
    void reveal_selection();
    [[nodiscard]] bool is_open(size_t row) const;
    void fold(size_t row, bool open);

    void draw_row(size_t row, float height);
    void draw_name(const Outline::Row& row, const sconce_node_info& info, ImVec2 at, float width);
    void click(size_t row);
    void drag_and_drop(size_t row);
    void drop_asset(sconce_node node);
    void move_selection(size_t parent, std::optional<size_t> index);
    void follow_keys();
    void draw_menu(bool spatial);

    OpenScene& _scene;
    std::string _query;
    std::set<std::string, std::less<>> _flipped; ///< Paths of nodes that are not as they start.
    std::vector<size_t> _rows;                   ///< Those that are listed.
    uint64_t _listed = 0;                        ///< The scene's revision; 0 once out of date.
    bool _starts_open = false;

    sconce_node _revealed{};
    size_t _scroll_to = Outline::none;
    sconce_node _renamed{};
    std::string _new_name;
    bool _focus_name = false;
    bool _focus_search = false;
    bool _open_menu = false;
    Requests _requests;
};

/// The payload of a node that is dragged: a reference to it, which may be empty.
inline constexpr const char* node_payload = "node";

} // namespace sconce::studio::scene
