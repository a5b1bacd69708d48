#include "features.hpp"

#include "assets/assets_panel.hpp"
#include "font/font_editor.hpp"
#include "graph/graph_editor.hpp"
#include "image/image_editor.hpp"
#include "inspector/inspector.hpp"
#include "reports/reports.hpp"
#include "scene/scene_editor.hpp"
#include "text/text_editor.hpp"
#include "wizard/wizard.hpp"

namespace sconce::studio {

// The order is that of the panels in their docks, and decides which kind of tab opens a file.
void add_features(Session& session) {
    // Scenes
    add_scene_editor(session);
    add_inspector(session);

    // Images, fonts, graphs and materials
    add_image_editor(session);
    add_font_editor(session);
    add_graph_editor(session);
    add_material_wizard(session);

    // The project
    add_assets(session);
    add_reports(session);
    add_text_editor(session);
}

} // namespace sconce::studio
