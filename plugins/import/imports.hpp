#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

namespace sconce::import {

/// Runs importers: for callers of the service, and as the asset source of loose files.
class Imports : public Provider {
public:
    using Provider::Provider;

    void cook(const char* kind, const sconce_source* given, sconce_writer out) const;
    void describe(const char* path, sconce_writer out) const;

    void read(const sconce_asset_request* given, sconce_writer out) const;
    void suggest(const char* path, sconce_writer out) const;
};

} // namespace sconce::import
