/// What a model's sub-assets and slots are called and numbered, so that each stays itself when the
/// model is exported again.
#pragma once

#include "model.hpp"

#include <map>

namespace sconce::model_import {

/// For what names no material. It is in the bundle of materials, and has no id.
inline constexpr const char* fallback_material = "material/(default)";

struct Part {
    std::string name; ///< In the source, which may be empty or repeat; then as after the "#".
    std::string key;  ///< Of its content.
    /// What it was at the last import. Both are empty for one that is new.
    std::string former_name;
    std::string id;
};

/// Makes each name unique: a repeat gets ".2", ".3" and so on, and none becomes a number.
std::vector<std::string> unique_names(std::vector<std::string> names, std::string_view unnamed);

struct Parts {
    std::vector<Part> materials;
    std::vector<Part> meshes; ///< Empty for a model with no hierarchy.
    /// By image and role. Only embedded ones, each in every role that it is used in.
    std::map<std::pair<size_t, uint32_t>, Part> images;

    /// `meta` has the "subAssets" of the last import, if there was one. A part is the one that had
    /// its name; where that is missing, repeated or new, the one that had its content; and failing
    /// that, the next that was as nameless as it, or shared its name.
    Parts(const Model& model, const Json& meta);
};

/// The numbers of each mesh's slots. A material keeps its number for good, used or not.
class SlotNumbers {
public:
    SlotNumbers(const Parts& parts, const Json& meta);

    /// `mesh` is a sub-asset's name, or "merged". `material` is an index, or -1.
    uint32_t number_of(const std::string& mesh, int32_t material);
    /// For the .meta's "memory".
    [[nodiscard]] Json memory() const;

private:
    struct Slots {
        std::vector<Json> materials; ///< Their names, by number.
        std::map<std::string, uint32_t> numbers;

        uint32_t add(const std::string& material);
    };

    const Parts& _parts;
    std::map<std::string, Slots> _meshes;
};

} // namespace sconce::model_import
