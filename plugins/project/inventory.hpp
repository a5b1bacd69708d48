/// What is known of a project's files. All paths are inner ones. It is saved as the cache's index.
#pragma once

#include <sconce/cpp/digest.hpp>
#include <sconce/cpp/error.hpp>
#include <sconce/cpp/stamps.hpp>

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace sconce::project {

/// One of the ways in which a source is cooked.
struct Form {
    uint32_t role = 0;
    std::string options;

    std::strong_ordering operator<=>(const Form&) const = default;
};

/// A request that the runtime makes on behalf of an artifact.
struct Use {
    std::string kind;
    Form form;
    std::string reference; ///< As written.
    std::string holder;    ///< The file that it starts from.
    Origin origin;
};

/// A question that an importer asked, and what the answer was.
struct Dependency {
    enum class Type : uint8_t {
        file,    ///< What is in it. Of a .meta, only the settings.
        path,    ///< Whether there is such a file, and its id.
        id,      ///< Which file has it.
        builtin, ///< As `with_kind` names it.
    };

    Type type = Type::file;
    std::string name;
    Digest answer;
};

struct SubAsset {
    std::string id; ///< Empty where an importer declares it.
    std::string kind;
    std::string name;
    std::string key;
    bool gone = false; ///< The source no longer has it. It keeps its id in case it comes back.

    bool operator==(const SubAsset&) const = default;
};

struct GroupName {
    std::string kind;
    std::string name;

    [[nodiscard]] std::string id() const;
    /// Of no file, but it names the group's artifact as a path names a source's.
    [[nodiscard]] std::string path() const;
};

/// An artifact in the cache.
struct Stored {
    Digest digest; ///< Zero where there is none.
    uint64_t size = 0;
    FileStamp stamp;

    [[nodiscard]] bool exists() const { return digest != Digest{}; }
};

/// What an artifact declares.
struct Contents {
    std::vector<Use> uses;
    std::vector<SubAsset> parts;
    std::vector<GroupName> groups;
    std::vector<std::string> offers; ///< As `with_kind` names them.
    std::string memory;              ///< JSON, or empty.
};

/// The outcome of cooking a source in one form.
struct Product {
    Form form;
    Digest key; ///< Of all that went in, but for the dependencies.
    std::vector<Dependency> dependencies;
    std::vector<Problem> problems;
    Stored artifact; ///< After a failure, this and `contents` are the last good ones.
    Contents contents;

    bool wanted = false; ///< By the import that is running.
};

/// What was seen of a file, and when.
struct Sighting {
    FileStamp stamp;
    bool doubtful = true; ///< It could change again and keep its stamp.
    Digest digest;
    std::vector<Problem> problems;

    [[nodiscard]] bool holds_for(const FileStamp& now) const { return !doubtful && now == stamp; }
};

struct Meta {
    Sighting seen; ///< Its digest is of the settings alone.
    bool exists = false;
    bool has_settings = false;
    bool has_role = false;
    bool has_edits = false;
    std::string id;
    std::vector<SubAsset> sub_assets;
    std::string memory; ///< As in `Contents`.
};

struct Member {
    std::string path;
    uint32_t role = 0;
};

/// A file under `assets/`, or a group.
struct Source {
    std::string path;
    std::string id;   ///< Differs from the .meta's until that is written.
    std::string kind; ///< Empty for a file that no importer takes.
    bool only_if_asked = false;
    /// It has had its id at a time when no unread .meta could have had the same.
    bool uncontested = false;
    Sighting seen;
    Meta meta;
    std::vector<Product> products;

    std::string group_name;
    std::vector<Member> members; ///< Empty for a file.

    [[nodiscard]] bool is_group() const { return !members.empty(); }
    /// Whether it or its .meta could not be read.
    [[nodiscard]] bool is_unreadable() const;
    /// Whether it is unreadable, or any of its forms could not be cooked.
    [[nodiscard]] bool has_failed() const;
    /// Null for one that is gone, too.
    [[nodiscard]] const SubAsset* part_named(std::string_view name) const;

    /// The form that answers a request. Where the settings name a role, it answers for all roles.
    [[nodiscard]] Form form_for(Form asked) const;
    [[nodiscard]] const Product* find(const Form& form) const;
    [[nodiscard]] Product* find(const Form& form);
};

struct Target {
    const Source* source = nullptr; ///< Null where nothing is found.
    std::string part;
};

struct Inventory {
    /// It cannot be copied, since `by_id` points into `sources`.
    Inventory() = default;
    Inventory(Inventory&&) = default;
    Inventory& operator=(Inventory&&) = default;

    std::map<std::string, Source, std::less<>> sources; ///< By path.
    Digest importers; ///< Of those that were asked about the files.

    /// The rest is not saved.
    std::unordered_map<std::string, Target> by_id;
    std::unordered_set<std::string> offers; ///< Of all products.
    std::vector<std::pair<std::string, Sighting>> folders;

    [[nodiscard]] const Source* find(std::string_view path) const;
    [[nodiscard]] Source* find(std::string_view path);
    [[nodiscard]] Target with_id(const std::string& id) const;
    /// What a reference names, but never a built-in.
    [[nodiscard]] Target resolve(std::string_view reference, std::string_view holder) const;

    /// Fills `by_id`.
    void index_ids();
    /// Fills `offers`.
    void index_offers();
};

/// "<kind>/<reference>"
std::string with_kind(std::string_view kind, std::string_view reference);

} // namespace sconce::project
