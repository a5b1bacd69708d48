/// The surface on which a graph is wired: what the pointer does there.
#pragma once

#include "graph/painting.hpp"
#include "graph/palette.hpp"

namespace sconce::studio::graph {

class Canvas {
public:
    explicit Canvas(Board& board) : _board(board) {}

    /// Fills the present window, which the board's lens must describe.
    void draw();
    /// The diagram has changed, so a drag that holds parts of the old one ends.
    void let_go();

    /// The point of the diagram that is under the pointer, or else in the middle.
    [[nodiscard]] ImVec2 spot() const;
    void add_node() { _palette.open(spot()); }
    /// Around the chosen nodes, if there are any.
    void add_comment();

private:
    enum class Drag : uint8_t { none, pan, move, resize, box, wire };

    /// A wire with one end in the hand.
    struct Loose {
        Pin anchor;
        std::optional<size_t> lifted; ///< The edge that was picked up.
        std::optional<Pin> target;
        std::optional<Fault> objection;
    };

    void press(const Hit& hit);
    void grab(const Hit& hit);
    void cut(const Hit& hit);
    void follow_pointer(const Hit& hit);
    void release();
    void drop_wire();
    void respond(const Hit& hit);
    void paint(const Hit& hit);
    void paint_drag() const;
    void tell_of(const Hit& hit);
    void edit_comment();

    Board& _board;
    Palette _palette;
    Drag _drag = Drag::none;
    ImGuiMouseButton _button = ImGuiMouseButton_Left;
    ImVec2 _start;       ///< In the diagram.
    bool _moved = false; ///< The pointer has left the place of the press.
    bool _hovered = false;
    Loose _loose;
    Chosen _before_box;

    std::optional<size_t> _comment; ///< Whose text is being typed.
    bool _comment_opening = false;
    bool _comment_selected = false;
    std::string _comment_text;
    double _resting_since = 0;
};

} // namespace sconce::studio::graph
