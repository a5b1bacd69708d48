#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/importers.h>

namespace sconce::texture_import {

/// From an image file to the artifact of kind "texture", and from several to an "atlas".
class Importer : public Provider {
public:
    using Provider::Provider;

    static uint32_t accepts(void* self, const sconce_source* given) noexcept;
    void cook(const sconce_source* given, sconce_writer out) const;
    void describe(const sconce_source* given, sconce_writer out) const;
    void settings(const sconce_source* given, sconce_writer out) const;
    void guess(const sconce_source* given, sconce_writer out) const;
    void gather(const sconce_group* given, sconce_writer out) const;
};

} // namespace sconce::texture_import
