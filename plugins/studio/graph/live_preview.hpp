/// The card that shows a graph's shader as it is wired.
#pragma once

#include "graph/board.hpp"
#include "preview/material_stage.hpp"

namespace sconce::studio::graph {

class LivePreview {
public:
    explicit LivePreview(Session& session) : _session(session), _stage(session) {}

    /// With its margin to the window's edges.
    static ImVec2 card_size() { return px(208, 238); }

    /// Takes note of a new diagram. A graph with a fault keeps the last shader that worked.
    void follow(const Board& board);
    void draw(ImVec2 corner);

private:
    void compile();
    void show_plain();
    void show_blended();
    void draw_caption();

    Session& _session;
    MaterialStage _stage;
    Origin _origin;
    std::string _shader; ///< The file without its layout.
    bool _compiled = true;
    bool _behind = false; ///< What is shown is an earlier graph.
    bool _animated = false;
    bool _playing = true;
    bool _blends = false; ///< A mesh is opaque unless its material says otherwise.
};

} // namespace sconce::studio::graph
