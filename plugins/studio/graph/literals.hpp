/// The fields on a node, as its type's literals declare them.
#pragma once

#include "graph/board.hpp"

namespace sconce::studio::graph {

/// Without `live`, as under another node, they are only shown.
void edit_literals(Board& board, size_t place, bool live);

} // namespace sconce::studio::graph
