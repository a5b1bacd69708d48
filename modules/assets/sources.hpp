#pragma once

#include "watches.hpp"

#include <sconce/cpp/references.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sconce::assets {

/// What an id names.
struct Located {
    std::string path;
    std::string part; ///< Empty unless it is a sub-asset's.
};

/// `hint` is as for a source's `locate`.
std::optional<Located> locate_in_sources(Context context, const std::string& id,
                                         const std::string& hint);

/// The artifact from the last contributed source that has `name`, which is the request's
/// reference once joined. Fails where none has. Either way `watches` gets what that depends on.
std::vector<uint8_t> read_from_sources(Context context, const sconce_asset_request& request,
                                       const std::string& name, Watches& watches);

} // namespace sconce::assets
