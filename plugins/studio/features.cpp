#include "features.hpp"

namespace sconce::studio {

// The order is that of the panels in their docks, and decides which kind of tab opens a file.
void add_features([[maybe_unused]] Session& session) {
    // Scenes

    // Images, fonts and graphs

    // The project
}

} // namespace sconce::studio
