/// The list from which a node is added.
#pragma once

#include "graph/board.hpp"

namespace sconce::studio::graph {

class Palette {
public:
    /// Opens by the pointer at the next `draw`. The node goes to `place`, wired to `pin`.
    void open(ImVec2 place, std::optional<Pin> pin = {});
    void draw(Board& board);
    /// The diagram has changed, so the pin means nothing any more.
    void forget_pin() { _pin.reset(); }

private:
    [[nodiscard]] std::vector<const NodeType*> candidates(const Board& board) const;
    /// Gives the one that has been clicked, if any.
    const NodeType* list(const std::vector<const NodeType*>& types, bool scroll);
    void add(Board& board, const NodeType& type) const;

    bool _opening = false;
    bool _missed = false;
    ImVec2 _place;
    std::optional<Pin> _pin;
    std::string _query;
    int _current = 0;
};

} // namespace sconce::studio::graph
