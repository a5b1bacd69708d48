#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/documents.h>

namespace sconce::documents {

/// The settings of a texture that are references.
inline constexpr std::string_view channel_names[] = {"normal", "height", "emission"};

/// Scenes, materials, shaders and settings, each validated by the service that loads it.
class Kinds : public Provider {
public:
    explicit Kinds(Context context);

private:
    void validate_scene(const char* path, const char* text) const;
    void validate_material(const char* path, const char* text) const;
    void validate_shader(const char* path, const char* text) const;
    void validate_meta(const char* path, const char* text) const;

    sconce_document_kind _tables[4];
};

/// Fails where no loaded plugin makes the file a document.
sconce_document_kind kind_of(Context context, const std::string& path);

} // namespace sconce::documents
