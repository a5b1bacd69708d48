#pragma once

#include <sconce/cpp/plugin.hpp>
#include <sconce/documents.h>

#include <optional>

namespace sconce::documents {

/// Whether a setting of a texture is a reference.
bool is_channel(std::string_view key);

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

/// A `SCONCE_FIELD_` type, or nothing for a field that no loaded plugin offers.
std::optional<uint32_t> field_type(Context context, const std::string& component_name,
                                   const std::string& field_name);

} // namespace sconce::documents
