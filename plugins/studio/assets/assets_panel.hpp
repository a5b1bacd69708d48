#pragma once

namespace sconce::studio {

class Session;

/// The Assets panel, and the entries of its Create palette that make files.
void add_assets(Session& session);

} // namespace sconce::studio
