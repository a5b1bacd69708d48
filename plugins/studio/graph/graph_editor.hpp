/// The Graph panel.
#pragma once

namespace sconce::studio {

class Session;

void add_graph_editor(Session& session);

} // namespace sconce::studio
