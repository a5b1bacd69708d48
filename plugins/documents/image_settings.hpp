#pragma once

#include "open_file.hpp"

#include <sconce/commands.h>
#include <sconce/importers.h>

namespace sconce::documents {

/// The JSON Schema of a file's settings; with an empty path, of any image's.
Json settings_schema(Context context, const std::string& path);

/// Where a setting names the file of a channel's map: fails unless that is an image, and gives one
/// that is new to its project that channel's role, before an import takes it for colour.
void prepare_map(Context context, const std::string& image, const std::string& key,
                 const std::string& word);

/// The settings in the .meta of an image, or of any other file whose importer has some.
class ImageSettings {
public:
    /// Opens the project that the file lies in, if any.
    ImageSettings(Context context, const sconce_invocation& invocation, std::string path,
                  KeptFiles& kept);

    [[nodiscard]] const std::string& path() const { return _path; }
    [[nodiscard]] bool in_project() const { return _in_project; }
    [[nodiscard]] const OpenFile& meta() const { return _meta; }

    /// Those that the .meta gives.
    [[nodiscard]] Json written() const;
    /// With the importer's defaults. Fails where they are invalid.
    [[nodiscard]] Json effective() const;

    /// From text as someone types it.
    [[nodiscard]] Edit setting(const std::string& key, const std::string& word) const;
    /// For those of the keys that are written; with none, for every one that the importer knows.
    [[nodiscard]] std::vector<Edit> removals(std::span<const std::string> keys) const;

private:
    /// Fails for an unknown key.
    void require_known(const std::string& key) const;

    Context _context;
    std::string _path;
    Json _schema;
    bool _in_project;
    OpenFile _meta;
};

} // namespace sconce::documents
