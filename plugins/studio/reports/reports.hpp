#pragma once

namespace sconce::studio {

class Session;

/// The Problems and Profiler panels.
void add_reports(Session& session);

} // namespace sconce::studio
