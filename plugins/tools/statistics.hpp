#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/views.h>

namespace sconce::tools {

/// Of the last frame.
sconce_stats stats_of(const sconce_views& views, sconce_view view);
/// For a command's result.
Json stats_value(const sconce_stats& stats);
/// For people, on one line.
std::string stats_text(const sconce_stats& stats);

} // namespace sconce::tools
