#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/context.hpp>
#include <sconce/cpp/references.hpp>

namespace sconce::assets {

/// The last contributed built-in that answers the request. Fails where there is none.
sconce_builtin find_builtin(Context context, const sconce_asset_request& request);

} // namespace sconce::assets
