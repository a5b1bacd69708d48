#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/importers.h>

#include <optional>
#include <string>

namespace sconce::import {

/// A file and its `.meta`, in memory.
class SourceFile {
public:
    /// Fails where either cannot be read. `meta`, if not null, stands in for the file's own.
    explicit SourceFile(std::string path, const char* meta = nullptr);

    /// Points into this object.
    [[nodiscard]] sconce_source view(uint32_t role) const;

private:
    std::string _path;
    std::string _bytes;
    std::optional<std::string> _meta;
};

/// False for a path that cannot be looked at, so that reading it gives the reason.
bool is_missing(const std::string& path);

/// Fails unless `text` is a `.meta` that may be handed to the importer of the file at `path`.
void check_meta(std::string_view text, const std::string& path);

struct Located {
    std::string path;
    std::string part;
};

/// Asks the catalogs, and then the .meta of the file at `hint`. Else throws `SCONCE_NOT_FOUND`.
Located locate_id(Context context, const std::string& id, const std::string& hint);

} // namespace sconce::import
