/// Reading and writing `<file>.meta`.
#pragma once

#include "inventory.hpp"

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::project {

/// How the temporary name of a .meta that an import writes starts, after its full stop.
inline constexpr std::string_view meta_tag = "sconce-import";

struct MetaChange {
    std::vector<SubAsset> sub_assets;
    std::optional<std::string> memory; ///< JSON, or empty for none.
    Json guessed = Json::object();     ///< Settings, of which those that it lacks are added.
    bool drops_edits = false;
};

struct MetaFile {
    std::optional<std::string> text; ///< Nothing where there is no file.
    Json root = Json::object({{"format", 1}});

    /// `path` is the .meta's own. Fails where there is a file that cannot be understood.
    static MetaFile read(const std::string& path, bool exists);

    /// Fills in all of `meta` but what is seen of the file.
    void summarise(Meta& meta) const;
    [[nodiscard]] Digest settings_digest() const;
    void warn_of_unknown(Context context) const;

    /// The text with this id and the change. All else in it stays.
    [[nodiscard]] std::string updated(const std::string& id, const MetaChange& change) const;
};

/// Gives each declared part the id that it had: found by its name, or else by its key. Parts that
/// are no longer declared come last, as gone.
std::vector<SubAsset> carry_ids(const std::vector<SubAsset>& known, std::vector<SubAsset> declared);

} // namespace sconce::project
