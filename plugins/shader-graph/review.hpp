/// What an editor shows of a file: each node's type, and every fault.
#pragma once

#include <sconce/cpp/json.hpp>

namespace sconce::shader_graph {

/// `file` has passed `read_shape`. The result is as `review` in `graphs.h` gives it.
Json review_graph(Context context, const Json& file);

} // namespace sconce::shader_graph
