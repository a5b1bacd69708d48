/// An open graph, and all that the parts of its tab share.
#pragma once

#include "graph/changes.hpp"

#include <sconce/graphs.h>

namespace sconce::studio::graph {

/// Where the diagram is on the screen.
struct Lens {
    Box window;
    ImVec2 corner; ///< The point of the diagram at the window's top left.
    float zoom = 1;

    /// Pixels for a unit of the diagram.
    [[nodiscard]] float scale() const { return px(zoom); }
    [[nodiscard]] ImVec2 to_screen(ImVec2 point) const;
    [[nodiscard]] Box to_screen(const Box& box) const {
        return {to_screen(box.min), to_screen(box.max)};
    }
    [[nodiscard]] ImVec2 to_diagram(ImVec2 pixel) const {
        return corner + (pixel - window.min) / scale();
    }

    /// Keeps what is under `pixel` there.
    void zoom_at(ImVec2 pixel, float factor);
    /// Shows all of `box` in `part` of the window, or its right end if that needs less than
    /// `least`.
    void fit(const Box& box, const Box& part, float least = 0);
};

class Board {
public:
    Board(Session& owner, const std::string& path);

    /// Reads the document again if it has changed, and returns whether it had.
    bool follow();
    /// Whether `diagram` is of the document as it stands.
    [[nodiscard]] bool current() const { return _revision == document.revision(); }
    /// Whether no fault keeps it from compiling.
    [[nodiscard]] bool works() const;
    /// Makes the changes, even if they leave the graph with a fault. `diagram` follows in the next
    /// frame.
    void commit(const Changes& changes);
    /// The first fault that the changes would add, and that is not merely an open input.
    [[nodiscard]] std::optional<Fault> objection(const Changes& changes) const;
    /// Nothing for a text that does not have the shape of a graph, and then `outcome` says why.
    [[nodiscard]] std::optional<Diagram> read(const std::string& text, Outcome& outcome) const;

    /// Where a node is drawn, which during a drag is not where the file has it.
    [[nodiscard]] Box box_of(size_t node) const;
    [[nodiscard]] Box box_of_comment(size_t index) const;
    [[nodiscard]] ImVec2 point_of(Pin pin) const;

    Session& session;
    Document& document;
    const sconce_graphs& graphs;
    std::vector<NodeType> catalogue;
    Diagram diagram;
    Outcome reading; ///< Where it has failed, `diagram` is empty.
    Chosen chosen;
    Lens lens;

    /// What a drag that has not ended would do.
    struct Pull {
        Chosen moved;
        std::optional<size_t> resized; ///< A comment.
        ImVec2 offset;
    } pull;

private:
    std::optional<uint64_t> _revision;
};

} // namespace sconce::studio::graph
