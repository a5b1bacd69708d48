/// Modal dialogs in the studio's look.
#pragma once

#include <string_view>

namespace sconce::studio {

/// Shows the dialog for as long as `open` is set, which Escape clears. Where it returns true, draw
/// the contents and call `end_dialog`. `width` is as for `px`.
bool begin_dialog(const char* name, std::string_view title, bool& open, float width);
/// Starts the last row, whose `count` buttons of `dialog_button_width()` end at the right edge.
void begin_dialog_buttons(int count);
float dialog_button_width();
/// Whether Enter has been pressed, to take the primary button.
bool dialog_confirmed();
void end_dialog();

} // namespace sconce::studio
