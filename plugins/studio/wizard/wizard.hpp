/// The material wizard.
#pragma once

namespace sconce::studio {

class Session;

void add_material_wizard(Session& session);

} // namespace sconce::studio
