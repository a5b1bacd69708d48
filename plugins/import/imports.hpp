#pragma once

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

namespace sconce::import {

/// The `imports` table.
class Imports : public Provider {
public:
    Imports(Context context, Captures& captures) : Provider(context), _captures(captures) {}

    void cook(const char* kind, const sconce_source* given, sconce_writer out) const;
    void describe(const char* path, sconce_writer out) const;
    void schema(const char* path, sconce_writer out) const;
    void settings(const char* path, const char* meta, sconce_writer out) const;
    void choose(const char* kind, const sconce_source* given, sconce_importer* out) const;

private:
    Captures& _captures;
};

} // namespace sconce::import
