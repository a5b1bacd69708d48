#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/context.hpp>

#include <string_view>

namespace sconce::assets {

inline constexpr std::string_view builtin_prefix = "builtin:";

/// The last contributed built-in that answers the request. Fails where there is none.
sconce_builtin find_builtin(Context context, const sconce_asset_request& request);

} // namespace sconce::assets
