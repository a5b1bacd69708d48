#pragma once

namespace sconce::studio {

class Session;

/// Gives a session's workspace every panel and kind of tab, once its first import has ended.
void add_features(Session& session);

} // namespace sconce::studio
