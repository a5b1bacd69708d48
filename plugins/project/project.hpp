#pragma once

#include "import_run.hpp"

namespace sconce::project {

/// An open project. Whatever it answers is as the disk is at that moment.
class Project {
public:
    /// Reads `sconce.json`, and nothing else.
    Project(Context context, Captures& captures, Folder folder);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    /// Takes another spelling of the same folder, and reads `sconce.json` again.
    void reopen(Folder folder);

    [[nodiscard]] Context context() const { return _context; }
    [[nodiscard]] Captures& captures() const { return _captures; }
    [[nodiscard]] const Folder& folder() const { return _folder; }
    [[nodiscard]] const Manifest& manifest() const { return _manifest; }
    [[nodiscard]] const Inventory& inventory() const { return _inventory; }
    /// Of those that `sconce.json` lists.
    [[nodiscard]] bool are_plugins_running() const;

    /// Imports what has changed, and reports it unless `options.quiet`. A reference that does not
    /// resolve has the severity `unresolved`. Returns whether there was no error.
    bool import(const ImportOptions& options, Crew& crew, sconce_import_counts& counts,
                uint32_t unresolved = SCONCE_WARNING);

    /// The scene that `sconce.json` names, or null where it names none.
    const Source* main_scene();
    /// The file at an inner path, or null.
    const Source* source_at(const std::string& path);
    /// `hint` is an inner path, or empty.
    Target source_with(const std::string& id, const std::string& hint);

    /// As `sconce_catalog`'s, but it returns whether the file is the project's.
    bool read(const sconce_asset_request& request, sconce_writer dependencies, sconce_writer out);
    /// The artifact that the last import made, cooked again if it has been damaged since.
    std::string artifact_of(const Source& source, const Product& product);

    /// As `sconce_projects`'.
    void follow();

private:
    /// Returns false where the project follows another's imports, and one is running.
    bool refresh();
    bool read_provisionally(const Source* source, const sconce_asset_request& request,
                            const Form& asked, sconce_writer dependencies, sconce_writer out);
    void warn_of_plugins() const;
    void report(const std::vector<Problem>& problems) const;

    [[nodiscard]] std::vector<std::string> files_behind(const Product* product) const;
    [[nodiscard]] bool is_current(const std::string& path) const;
    [[nodiscard]] bool is_listing_current() const;
    bool bring_up_to_date(const std::string& path, const Form& asked, sconce_writer dependencies);
    std::optional<std::string> produce(const Source& source, const Form& form,
                                       sconce_writer dependencies);

    Context _context;
    Captures& _captures;
    Folder _folder;
    Manifest _manifest;
    Inventory _inventory;
    Cache _cache;
    std::optional<Kitchen> _kitchen; ///< Of the last import, if that ran to its end.
    bool _following = false;
    bool _provisional = false; ///< Whether any answer since the last `follow` has been.
};

} // namespace sconce::project
