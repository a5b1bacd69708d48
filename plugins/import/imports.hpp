#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

namespace sconce::import {

/// The `imports` table.
class Imports : public Provider {
public:
    using Provider::Provider;

    void cook(const char* kind, const sconce_source* given, sconce_writer out) const;
    void describe(const char* path, sconce_writer out) const;
    void schema(const char* path, sconce_writer out) const;
    void settings(const char* path, const char* meta, sconce_writer out) const;
};

} // namespace sconce::import
