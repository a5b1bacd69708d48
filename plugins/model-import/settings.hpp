#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/importers.h>

namespace sconce::model_import {

extern const char* const settings_schema;

struct Settings {
    bool import_materials = true;
    bool import_animations = true;
    float scale = 1;
    Json meta; ///< All of it, which has the edits and what the last import found.

    /// Fails with MDL008 at the first that is invalid.
    static Settings of(const sconce_source& source);

    void warn_of_unknown(Context context) const;
    [[nodiscard]] std::span<const Json> edits() const;
    [[nodiscard]] Json in_effect() const;
};

} // namespace sconce::model_import
