/// A file's import settings, from its importer's schema.
#pragma once

#include "inspector/fields.hpp"
#include "session/session.hpp"

namespace sconce::studio {

/// Changes go into the document of the file's .meta, so the running scene shows them and they can
/// be undone. A drag is written when it ends, since each change cooks the file again.
class SettingsForm {
public:
    /// `scope` is as for `FieldRows`.
    SettingsForm(Session& session, std::string file, std::string scope);
    SettingsForm(const SettingsForm&) = delete;
    SettingsForm& operator=(const SettingsForm&) = delete;

    /// Reads the schema and the values in effect, behind the frame. `draw` does so too.
    void update();
    void draw();
    /// Apply saves the .meta and imports the file. Revert takes what is saved.
    void draw_buttons();

    [[nodiscard]] bool has_settings() const { return !_fields.empty(); }
    /// What the importer says of the file as it is saved. Null until it is known.
    [[nodiscard]] const Json& facts() const { return _facts; }

private:
    void draw_channel(const Field& field, const Json* written);
    void take(const Field& field, const std::optional<Change>& change);

    Session& _session;
    std::string _file;
    FieldRows _rows;
    Document* _meta = nullptr; ///< Null for a file that has no settings.
    std::pair<uint64_t, uint64_t> _asked{UINT64_MAX,
                                         0}; ///< The document's revision, and the file's version.
    Ticket _ticket;
    std::vector<Field> _fields;
    Json _facts;
    std::string _trouble;
    /// The setting that is being dragged or typed, and its value so far.
    std::optional<std::pair<std::string, Change>> _pending;
};

} // namespace sconce::studio
