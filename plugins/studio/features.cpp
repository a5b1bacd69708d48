#include "features.hpp"

#include "font/font_editor.hpp"
#include "graph/graph_editor.hpp"
#include "image/image_editor.hpp"

namespace sconce::studio {

// The order is that of the panels in their docks, and decides which kind of tab opens a file.
void add_features([[maybe_unused]] Session& session) {
    // Scenes

    // Images, fonts and graphs
    add_image_editor(session);
    add_font_editor(session);
    add_graph_editor(session);

    // The project
}

} // namespace sconce::studio
