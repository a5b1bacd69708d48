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
};

} // namespace sconce::import
