/// The spellings of a reference to an asset.
#pragma once

#include <string>
#include <string_view>

namespace sconce {

inline constexpr std::string_view builtin_prefix = "builtin:";
inline constexpr std::string_view id_prefix = "id:";

/// Whether the path ends with `extension`, such as ".png", in any case.
bool has_extension(std::string_view path, std::string_view extension);

/// "id:<uuid>|<path>#<part>", of which a reference may have any.
struct Reference {
    std::string id;   ///< In lower case.
    std::string path; ///< Or "builtin:<Name>". Beside an id, it is only for the reader.
    std::string part;
    bool has_id = false;
    bool has_part = false;

    /// A # that follows no extension is part of a name, as in "C#/tile#2.png".
    static Reference parse(std::string_view text);

    [[nodiscard]] bool is_builtin() const { return !has_id && path.starts_with(builtin_prefix); }
    /// Without the part.
    [[nodiscard]] std::string whole() const;
    [[nodiscard]] std::string text() const;
};

} // namespace sconce
