/// Choosing, showing and dragging assets.
#pragma once

#include "session/asset_index.hpp"
#include "ui/theme.hpp"

#include <optional>

namespace sconce::studio {

class Session;

/// Its thumbnail, or its kind's icon until there is one.
void draw_asset_picture(Session& session, const Asset& asset, ImVec2 min, ImVec2 max);

/// Lets the last item be dragged as this asset.
void drag_asset(Session& session, const Asset& asset);
/// The asset that has been dropped on the last item in this frame, if it fits `kinds`; or null.
const Asset* accept_asset(Session& session, const std::vector<std::string>& kinds = {});
/// The asset that is being dragged, or null.
const Asset* dragged_asset(Session& session);

struct AssetField {
    /// As `Json::reference` gives it, or empty for none. One that does not resolve is shown in red.
    std::string reference;
    std::string holder; ///< The file that it is written in.
    std::vector<std::string> kinds;
    std::string_view none = "None"; ///< What the empty reference is called.
    bool clearable = true;
};

/// A field of ImGui's item width, which takes drops and opens a list to search. Gives the reference
/// to write once another is chosen, which is empty for none. The probe also gets "name/open",
/// "picker/search", "picker/none" and "picker/<relative path>".
std::optional<std::string> asset_picker(Session& session, std::string_view name,
                                        const AssetField& field);

} // namespace sconce::studio
