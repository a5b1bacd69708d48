#pragma once

namespace sconce::studio {

class Session;

/// The Scene tab, and the Create palette's entries that add nodes.
void add_scene_editor(Session& session);

} // namespace sconce::studio
