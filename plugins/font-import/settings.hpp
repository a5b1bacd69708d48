#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/importers.h>

namespace sconce::font_import {

extern const char* const settings_schema;

struct Settings {
    float default_size = 24;
    Json characters = "all";                           ///< As written.
    std::vector<std::pair<uint32_t, uint32_t>> ranges; ///< First and last; sorted and apart.

    [[nodiscard]] bool keeps(uint32_t character) const;
};

Settings read_settings(Context context, const sconce_source& source);

} // namespace sconce::font_import
