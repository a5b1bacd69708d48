#pragma once

#include <sconce/cpp/json.hpp>

#include <filesystem>

namespace sconce::scene {

/// Rewrites relative references that were written in one file, so that they hold in another.
class Rebaser {
public:
    /// An empty `from_file` stands for the working directory.
    Rebaser(const std::string& from_file, const std::string& to_file);

    [[nodiscard]] bool changes_anything() const { return _from != _to; }

    /// A string or `{"id", "path"}`. Anything else is left as it is.
    void rebase_reference(Json& value) const;
    /// A reference, or a material in place with its shader and its textures.
    void rebase_material(Json& value) const;

private:
    std::filesystem::path _from;
    std::filesystem::path _to;
};

} // namespace sconce::scene
