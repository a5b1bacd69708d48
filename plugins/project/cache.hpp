/// `.cache/`: an index, and artifacts named by their digests. Nothing in it is waited for on its
/// way to the disk, since all is checked when it is read, and can be made again.
#pragma once

#include "folder.hpp"
#include "inventory.hpp"

#include <sconce/cpp/new_file.hpp>

namespace sconce::project {

class Cache {
public:
    explicit Cache(const Folder& folder);

    [[nodiscard]] const std::string& index_path() const { return _index; }

    /// Reads the index, unless it is the one that this object last read or wrote. Leaves
    /// `inventory` as it is where there is no sound one.
    void load(Inventory& inventory);
    /// Returns whether the index had to change.
    bool save(const Inventory& inventory);
    /// Makes the next `load` read.
    void forget() { _index_stamp = {}; }

    /// Removes the artifacts that `inventory` does not have, and what a killed import has left.
    void sweep(const Inventory& inventory) const;

    /// Reads it only if its stamp has changed, and then takes the new one. [any thread]
    [[nodiscard]] bool is_intact(Stored& artifact) const;
    /// Nothing where it is missing or damaged. [any thread]
    [[nodiscard]] std::optional<std::string> read(const Stored& artifact) const;
    /// The same, with no copy of its own. Returns whether it has written the artifact.
    bool send(const Stored& artifact, sconce_writer out) const;

    /// An artifact on its way in. [any thread]
    class Deposit {
    public:
        explicit Deposit(const Cache& cache) : _cache(cache) {}

        /// Takes all, so that a full disk is not blamed on the importer.
        sconce_writer writer();
        /// Fails if any of it could not be written.
        Stored finish();

    private:
        void add(std::string_view bytes);

        const Cache& _cache;
        std::optional<NewFile> _file;
        Digester _digester;
        uint64_t _size = 0;
        std::exception_ptr _fault;
    };

private:
    void make() const;

    std::string _root;
    std::string _artifacts; ///< With a last slash.
    std::string _index;
    FileStamp _index_stamp;
    Digest _index_digest;
};

} // namespace sconce::project
