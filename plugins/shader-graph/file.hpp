/// The `.shader` format.
#pragma once

#include "graph.hpp"

namespace sconce::shader_graph {

/// The items of one of a file's lists, which may be absent.
std::span<const Json> listed(const Json& file, std::string_view key);

/// Parses a file and checks its shape. Everything in it is kept.
Json read_shape(std::string_view text, const Origin& origin);

/// Checks a file's meaning, and builds the nodes that its outputs reach.
Outputs read_graph(Graph& graph, std::string_view text, const Origin& origin);

/// A file of the nodes that the outputs reach, laid out in columns.
Json write_graph(const Graph& graph, const Outputs& outputs);

} // namespace sconce::shader_graph
