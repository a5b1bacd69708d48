#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

namespace sconce::font_import {

/// Makes artifacts of the kind "font". It keeps nothing between calls.
class Importer : public Provider {
public:
    explicit Importer(Context context);

private:
    void cook(const sconce_source* given, sconce_writer out) const;
    void describe(const sconce_source* given, sconce_writer out) const;
    void settings(const sconce_source* given, sconce_writer out) const;

    sconce_importer _table;
};

} // namespace sconce::font_import
