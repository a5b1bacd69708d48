#include "cache.hpp"

#include "platform.hpp"

#include <sconce/cpp/captures.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/mapped_file.hpp>
#include <sconce/cpp/records.hpp>
#include <sconce/cpp/writer.hpp>

#include <unordered_set>

namespace sconce {

auto fields_of(Record<FileStamp> auto& stamp) {
    return std::tie(stamp.exists, stamp.device, stamp.inode, stamp.size, stamp.modified,
                    stamp.changed);
}

auto fields_of(Record<Origin> auto& origin) {
    return std::tie(origin.file, origin.node, origin.line, origin.column);
}

auto fields_of(Record<Problem> auto& problem) {
    return std::tie(problem.code, problem.message, problem.fix, problem.origin, problem.severity);
}

} // namespace sconce

namespace sconce::project {

auto fields_of(Record<Form> auto& form) {
    return std::tie(form.role, form.options);
}

auto fields_of(Record<Use> auto& use) {
    return std::tie(use.kind, use.form, use.reference, use.holder, use.origin);
}

auto fields_of(Record<Dependency> auto& dependency) {
    return std::tie(dependency.type, dependency.name, dependency.answer);
}

auto fields_of(Record<SubAsset> auto& part) {
    return std::tie(part.id, part.kind, part.name, part.key, part.gone);
}

auto fields_of(Record<GroupName> auto& group) {
    return std::tie(group.kind, group.name);
}

auto fields_of(Record<Product> auto& product) {
    return std::tie(product.form, product.key, product.dependencies, product.problems,
                    product.artifact.digest, product.artifact.size, product.artifact.stamp,
                    product.contents.uses, product.contents.parts, product.contents.groups,
                    product.contents.memory, product.contents.offers);
}

auto fields_of(Record<Sighting> auto& seen) {
    return std::tie(seen.stamp, seen.doubtful, seen.digest, seen.problems);
}

auto fields_of(Record<Meta> auto& meta) {
    return std::tie(meta.seen, meta.exists, meta.has_settings, meta.has_role, meta.has_edits,
                    meta.id, meta.sub_assets, meta.memory);
}

auto fields_of(Record<Member> auto& member) {
    return std::tie(member.path, member.role);
}

auto fields_of(Record<Source> auto& source) {
    return std::tie(source.path, source.id, source.kind, source.only_if_asked, source.uncontested,
                    source.seen, source.meta, source.products, source.group_name, source.members);
}

namespace {

/// Change its number with any of the fields above.
constexpr std::string_view index_magic = "Sconce cache index 2\n";
constexpr size_t digest_digits = 32;
constexpr size_t max_index_bytes = size_t{1} << 31;
constexpr std::string_view temporary_tag = "new";

/// Diagnostics hold absolute paths, and a failure may have been the machine's.
void distrust_problems(Source& source, bool moved) {
    for (Sighting* seen : {&source.seen, &source.meta.seen}) {
        seen->doubtful = seen->doubtful || (moved && !seen->problems.empty());
    }
    for (Product& product : source.products) {
        if (has_error(product.problems) || (moved && !product.problems.empty())) {
            product.key = {};
        }
    }
}

std::optional<std::string> read_if_there(const std::string& path, size_t limit) {
    try {
        return read_file(path, limit, "AST021");
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

Cache::Cache(const Folder& folder)
    : _root(folder.absolute(".cache")), _artifacts(_root + "/artifacts/"),
      _index(_root + "/index") {}

void Cache::load(Inventory& inventory) {
    const FileStamp stamp = stamp_of(_index);
    if (stamp.exists && stamp == _index_stamp) {
        return;
    }
    _index_stamp = stamp;
    _index_digest = {};

    const std::string file = read_if_there(_index, max_index_bytes).value_or("");
    if (!file.starts_with(index_magic) || file.size() < index_magic.size() + digest_digits) {
        return;
    }
    const std::string_view body = std::string_view(file).substr(index_magic.size() + digest_digits);
    const Digest digest = digest_of(body);
    if (file.compare(index_magic.size(), digest_digits, digest.text()) != 0) {
        return;
    }

    Inventory loaded;
    std::string root;
    std::vector<Source> sources;
    RecordReader records(body);
    records(root, loaded.importers, sources);
    if (!records.ended_well()) {
        return;
    }
    for (Source& source : sources) {
        distrust_problems(source, root != _root);
        std::string path = source.path;
        loaded.sources.emplace_hint(loaded.sources.end(), std::move(path), std::move(source));
    }
    inventory = std::move(loaded);
    _index_digest = digest;
}

bool Cache::save(const Inventory& inventory) {
    RecordWriter records;
    records(_root, inventory.importers, inventory.sources.size());
    for (const auto& [path, source] : inventory.sources) {
        records(source);
    }
    const Digest digest = records.digest();
    if (digest == _index_digest) {
        return false;
    }

    make();
    NewFile file(_index, "AST021", temporary_tag);
    file.write(std::string(index_magic) + digest.text());
    file.write(records.bytes());
    file.commit();
    _index_stamp = stamp_of(_index);
    _index_digest = digest;

    // The project's own .gitignore may never have heard of the cache.
    if (const std::string ignore = _root + "/.gitignore"; !stamp_of(ignore).exists) {
        write_file(ignore, "*\n", "AST021");
    }
    return true;
}

void Cache::make() const {
    make_folders(_artifacts, "AST021");
}

void Cache::sweep(const Inventory& inventory) const {
    std::unordered_set<std::string> kept;
    for (const auto& [path, source] : inventory.sources) {
        for (const Product& product : source.products) {
            kept.insert(product.artifact.digest.text());
        }
    }

    // Only names of our own making are removed, wherever a link may have led the folder.
    const auto is_temporary = [](std::string_view name) {
        return name.starts_with('.') && name.substr(1).starts_with(temporary_tag) &&
               name.ends_with(".tmp");
    };
    for (const auto& [name, is_folder] : list_folder(_artifacts)) {
        const bool is_artifact = name.size() == digest_digits &&
                                 name.find_first_not_of("0123456789abcdef") == std::string::npos;
        if (is_temporary(name) || (is_artifact && !kept.contains(name))) {
            remove_file(_artifacts + name);
        }
    }
    for (const auto& [name, is_folder] : list_folder(_root)) {
        if (is_temporary(name)) {
            remove_file(_root + '/' + name);
        }
    }
}

bool Cache::is_intact(Stored& artifact) const {
    const FileStamp stamp = stamp_of(_artifacts + artifact.digest.text());
    if (!stamp.exists || (stamp != artifact.stamp && !read(artifact))) {
        return false;
    }
    artifact.stamp = stamp;
    return true;
}

std::optional<std::string> Cache::read(const Stored& artifact) const {
    std::optional<std::string> bytes =
        read_if_there(_artifacts + artifact.digest.text(), artifact.size);
    if (bytes && digest_of(*bytes) != artifact.digest) {
        bytes.reset();
    }
    return bytes;
}

bool Cache::send(const Stored& artifact, sconce_writer out) const {
    std::optional<MappedFile> file;
    try {
        file.emplace(_artifacts + artifact.digest.text(), "AST021");
    } catch (const Error&) {
        return false;
    }
    if (digest_of(file->bytes()) != artifact.digest) {
        return false;
    }
    write(out, file->bytes());
    return true;
}

sconce_writer Cache::Deposit::writer() {
    return {this, [](void* self, const void* bytes, size_t size) -> sconce_status {
                auto& deposit = *static_cast<Deposit*>(self);
                try {
                    if (!deposit._fault) {
                        deposit.add({static_cast<const char*>(bytes), size});
                    }
                } catch (const std::exception&) {
                    deposit._fault = std::current_exception();
                }
                return SCONCE_OK;
            }};
}

void Cache::Deposit::add(std::string_view bytes) {
    if (!_file) {
        _cache.make();
        _file.emplace(_cache._artifacts + "artifact", "AST021", temporary_tag);
    }
    _digester.add(bytes);
    _file->write(bytes);
    _size += bytes.size();
}

Stored Cache::Deposit::finish() {
    if (_fault) {
        std::rethrow_exception(_fault);
    }
    add({});

    // A rename over a file makes ext4 write it out at once, so an equal artifact is left in place.
    const Digest digest = _digester.digest();
    const std::string path = _cache._artifacts + digest.text();
    if (stamp_of(path).exists && _cache.read({digest, _size})) {
        _file.reset();
    } else {
        _file->commit(digest.text());
    }
    return {digest, _size, stamp_of(path)};
}

} // namespace sconce::project
