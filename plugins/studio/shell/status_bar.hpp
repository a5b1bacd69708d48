#pragma once

#include "shell/layout.hpp"

namespace sconce::studio {

/// The last line of the window: problems, the latest notice, work in progress and unsaved files.
class StatusBar {
public:
    StatusBar(Session& session, Layout& layout) : _session(session), _layout(layout) {}

    static float height();
    void draw(float top);

private:
    /// Each of these two returns where the text that is left of it must end.
    float draw_unsaved(float right);
    float draw_activity(float right);

    Session& _session;
    Layout& _layout;
    double _busy_since = 0;
};

} // namespace sconce::studio
