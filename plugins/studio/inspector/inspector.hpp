#pragma once

namespace sconce::studio {

class Session;

void add_inspector(Session& session);

} // namespace sconce::studio
