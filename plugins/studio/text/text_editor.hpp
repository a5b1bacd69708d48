#pragma once

namespace sconce::studio {

class Session;

/// The tab that edits any document as text, and that describes a file which nothing else opens.
void add_text_editor(Session& session);

} // namespace sconce::studio
