/// The rows of a material, be it a file, a model's, or written in place in a scene.
#pragma once

#include "inspector/fields.hpp"

#include <sconce/cpp/shader_artifact.hpp>

namespace sconce::studio {

struct Material {
    Json json;                            ///< As a `.material` has it. Null where it does not load.
    std::string holder;                   ///< The file that its paths start from.
    std::optional<ShaderArtifact> shader; ///< Its last good version, if there has been one.

    /// `value` is a reference to a material or a shader, or a material in place.
    static Material read(Session& session, const Json& value, const std::string& holder);

    /// A parameter's field, whose usual value is the material's.
    [[nodiscard]] Field inherited(const ShaderParameter& parameter) const;
    [[nodiscard]] bool is_for(std::string_view domain) const;
};

/// A change to one member of a material.
struct MaterialChange {
    std::vector<std::string> keys; ///< As in {"parameters", "Roughness"}.
    Change change;

    [[nodiscard]] bool removes() const {
        return !change.value || change.value->is(Json::Type::null);
    }
    [[nodiscard]] std::string pointer() const;
    void apply_to(Json& material) const;
};

/// For a model's material, `patch` has its edits: only those count as its own. A change to null
/// takes the member out, which for any other material is the same as Reset.
std::optional<MaterialChange> material_rows(const FieldRows& rows, const Material& material,
                                            const Json* patch = nullptr);

} // namespace sconce::studio
