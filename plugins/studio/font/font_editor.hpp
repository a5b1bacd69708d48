/// The Font panel.
#pragma once

namespace sconce::studio {

class Session;

void add_font_editor(Session& session);

} // namespace sconce::studio
