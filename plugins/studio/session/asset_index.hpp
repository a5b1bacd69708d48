/// What a project holds, as of its last import.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sconce::studio {

struct Asset {
    /// Absolute, with "#name" after it for a part; or "builtin:Name".
    std::string path;
    std::string id; ///< Empty for a folder, a built-in, and a file that no importer takes.
    /// As `sconce assets` gives it; or "folder", or "file" where no importer takes it.
    std::string kind;
    /// What it also serves as: a frame as a "texture", and "builtin:Lit" as a "shader".
    std::string second_kind;
    std::string name; ///< The file's, the part's or the built-in's.
    uint64_t bytes = 0;
    uint64_t version = 0;   ///< Differs whenever its file or its .meta has changed.
    bool read_only = false; ///< A built-in, an atlas, or a folder of those.
    bool is_part = false;

    const Asset* parent = nullptr;      ///< Its folder, or the file that it is part of.
    std::vector<const Asset*> children; ///< Folders first, then by name; parts in their order.
    std::vector<const Asset*> dependencies;
    std::vector<const Asset*> consumers;

    [[nodiscard]] bool is_folder() const { return kind == "folder"; }
    /// Whether it serves as one of `kinds`. No kinds stands for any but a folder.
    [[nodiscard]] bool fits(const std::vector<std::string>& kinds) const;
    /// The asset itself, unless it is a part.
    [[nodiscard]] const Asset& file() const { return is_part ? *parent : *this; }
};

/// Each import makes a new one, so keep paths from frame to frame, and not pointers.
class AssetIndex {
public:
    /// The paths of the two folders that are on no disk.
    static constexpr std::string_view builtins_folder = "builtin:";
    static constexpr std::string_view atlases_folder = "atlas:";

    AssetIndex() = default;
    AssetIndex(const AssetIndex&) = delete;
    AssetIndex& operator=(const AssetIndex&) = delete;

    /// These give null for what is not there.
    [[nodiscard]] const Asset* find(std::string_view path) const;
    [[nodiscard]] const Asset* with_id(const std::string& id) const;
    /// What a reference, as `Json::reference` gives it, names from the file `holder`.
    [[nodiscard]] const Asset* resolve(std::string_view reference, std::string_view holder) const;

    /// By path.
    [[nodiscard]] const std::map<std::string, Asset, std::less<>>& all() const { return _assets; }
    /// Those that fit `kinds`, and whose path below `assets/` holds each word of `query`. It looks
    /// at every asset, so keep the result until the query or the index changes.
    [[nodiscard]] std::vector<const Asset*> search(std::string_view query,
                                                   const std::vector<std::string>& kinds) const;

    /// For building one. The parent must have been added.
    Asset& add(Asset asset, std::string_view parent);
    void depend(const std::string& id, const std::string& on_id);
    void finish(std::string_view root);

private:
    std::map<std::string, Asset, std::less<>> _assets;
    std::unordered_map<std::string, Asset*> _by_id;
    size_t _root_length = 0;
};

/// How the file `holder` names an asset. An edit adds the id by itself.
std::string reference_to(std::string_view asset_path, std::string_view holder);

/// "hero.png" and "/game/assets" of "/game/assets/hero.png".
std::string_view name_of(std::string_view path);
std::string_view folder_of(std::string_view path);

/// Whether `text` holds each word of `query`, with ASCII letters in any case.
bool matches(std::string_view text, std::string_view query);

} // namespace sconce::studio
