#pragma once

#include "session/session.hpp"

namespace sconce::studio {

/// Runs the `export` command behind the frame.
class ExportDialog {
public:
    explicit ExportDialog(Session& session) : _session(session) {}

    void open();
    void draw();

private:
    [[nodiscard]] bool takes_player() const;
    [[nodiscard]] std::string absolute(const std::string& path) const;
    void offer_output();
    void draw_fields();
    void draw_outcome(const Outcome& outcome) const;
    /// Returns whether an export may start.
    bool draw_state();
    void start();

    Session& _session;
    bool _open = false;
    int _target = 0;
    std::string _output;
    std::string _player;
    Ticket _ticket;
    std::optional<Outcome> _outcome;
};

} // namespace sconce::studio
