/// Rows that edit JSON values, whichever schema describes them.
#pragma once

#include "session/members.hpp"

#include <cfloat>
#include <optional>

namespace sconce::studio {

class Session;

struct Field {
    enum class Kind : uint8_t {
        toggle,
        whole,
        mask,
        number,
        angle,
        vector,
        color,
        choice,
        text,
        asset,
        node,
        json
    };

    std::string name; ///< As the file has it. The row shows it in words.
    std::string tip;
    Kind kind = Kind::json;
    Json usual;            ///< Its value where none is written.
    bool optional = false; ///< It may be null.

    int lanes = 1; ///< Of a vector.
    double least = -DBL_MAX;
    double most = DBL_MAX;
    double speed = 0.01; ///< The least that a pixel of a drag changes a number by.
    bool slider = false; ///< `least` and `most` are what to offer, and typing may go past them.
    bool multiline = false;
    std::vector<std::string> choices; ///< Or the kinds of asset.
    std::string none = "None";        ///< What null is called.
    std::string resets_to;            ///< Where that is not `usual`: "the model's".
    Json start;        ///< What it becomes when it is given a value, where it was null.
    std::string title; ///< In place of the name in words.
};

/// What the user has done to a row. It is given in each frame of a drag, and for each key typed.
struct Change {
    std::optional<Json> value; ///< Nothing is Reset: the written value is to be removed.
};

class FieldRows {
public:
    /// A row's name for the probe is `scope`, a slash and its field's; its Reset adds "/reset".
    /// References start from `holder`.
    FieldRows(Session& session, std::string scope, std::string holder)
        : _session(session), _scope(std::move(scope)), _holder(std::move(holder)) {}

    /// `written` is null for a value that is inherited, which is then dimmed and has no Reset.
    [[nodiscard]] std::optional<Change> row(const Field& field, const Json* written) const;

    [[nodiscard]] Session& session() const { return _session; }
    [[nodiscard]] const std::string& scope() const { return _scope; }
    [[nodiscard]] const std::string& holder() const { return _holder; }

private:
    Session& _session;
    std::string _scope;
    std::string _holder;
};

/// "Shadow caster mask" for "shadowCasterMask".
std::string in_words(std::string_view name);
/// Starts a row with its title, and leaves the cursor and the item width for its value. A long
/// title takes up to `most_share` of the row.
void row_title(std::string_view title, std::string_view tip = {}, bool own = false,
               float most_share = 0);
/// A row that only shows something.
void fact_row(std::string_view name, std::string_view title, std::string_view value);
/// Text that is clicked, within the item width. `detail` follows it dimly.
bool link(std::string_view name, const char* icon, std::string_view text,
          std::string_view detail = {});

/// As `Json::reference`, but empty for what is no reference.
std::string reference_in(const Json& value);
/// Sets or removes a member, and makes `object` one if it is not.
void apply(const Change& change, Json& object, std::string_view key);

} // namespace sconce::studio
