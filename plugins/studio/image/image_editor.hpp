/// The Image panel, with the lit preview beside it.
#pragma once

namespace sconce::studio {

class Session;

void add_image_editor(Session& session);

} // namespace sconce::studio
