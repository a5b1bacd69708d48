/// Running importers on a project's sources.
#pragma once

#include "folder.hpp"
#include "inventory.hpp"

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/importers.h>

#include <memory>

namespace sconce::project {

/// Any number of threads may use it at once, while nothing changes the inventory but its products.
class Kitchen {
public:
    /// Takes stock of the importers and the built-ins as they are now.
    Kitchen(Context context, Captures& captures, const Folder& folder, const Inventory& inventory);

    [[nodiscard]] Context context() const { return _context; }
    [[nodiscard]] const Folder& folder() const { return _folder; }
    [[nodiscard]] const Inventory& inventory() const { return _inventory; }

    /// Changes whenever another importer might take a file.
    [[nodiscard]] const Digest& importers_digest() const { return _all_importers; }
    [[nodiscard]] bool guesses(const Source& source) const;
    [[nodiscard]] const std::string_view* builtin(std::string_view kind,
                                                  std::string_view reference) const;

    /// Reads a file, and fills in its digest and its kind. Fails for one that should be an asset.
    void identify(Source& source) const;

    /// Whether cooking again would give the same.
    [[nodiscard]] bool is_fresh(const Source& source, const Product& product) const;

    /// Writes the artifact of `product.form`, and fills in the rest of `product` but `artifact`.
    /// Returns false, and leaves its `contents`, where no artifact came of it.
    bool cook(const Source& source, Product& product, sconce_writer out) const;

    struct Guess {
        Json settings = Json::object(); ///< That a new source starts with.
        std::vector<Use> uses;          ///< Of the files that its own settings name.
        std::vector<Problem> faults;    ///< Empty unless there is no guess.
    };
    [[nodiscard]] Guess guess(const Source& source, const std::optional<Form>& used_as) const;

    /// What the texts that are not saved yet refer to. Only for the context's thread.
    [[nodiscard]] std::vector<Use> uses_of_drafts() const;

    /// An artifact that an importer has asked for. Many materials ask for one shader.
    struct Borrowed {
        std::optional<std::string> bytes;
        std::vector<Dependency> dependencies;
    };
    std::shared_ptr<const Borrowed> borrow(const Source& source, const Form& form, int depth) const;

    [[nodiscard]] Digest key_of(const Source& source, const Form& form, const Digest& content,
                                const Digest& settings) const;
    [[nodiscard]] Digest answer(Dependency::Type type, const std::string& name) const;

private:
    struct Kind {
        Digest digest; ///< Of its importers' versions and fingerprints.
        bool guesses = false;
    };

    [[nodiscard]] Digest digest_of_file(const std::string& path) const;
    [[nodiscard]] sconce_importer choose(const std::string& kind, const sconce_source& view) const;

    void cook_file(const Source& source, Product& product, sconce_writer out, int depth) const;
    void cook_group(const Source& group, Product& product, sconce_writer out) const;
    void cook_draft(const std::string& path, std::string text, Product& notes) const;

    Context _context;
    Captures& _captures;
    const Folder& _folder;
    const Inventory& _inventory;
    const sconce_imports& _imports;
    std::map<std::string, Kind, std::less<>> _kinds;
    Digest _all_importers;
    std::map<std::string, std::string_view, std::less<>> _builtins; ///< By `with_kind`.

    mutable std::mutex _mutex;
    mutable std::map<Digest, std::shared_ptr<const Borrowed>> _borrowed; ///< By key.
    mutable size_t _borrowed_bytes = 0;
};

} // namespace sconce::project
