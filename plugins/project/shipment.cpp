#include "shipment.hpp"

#include "platform.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/mapped_file.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/uuids.hpp>
#include <sconce/cpp/write_root.hpp>

namespace sconce::project {
namespace {

namespace fs = std::filesystem;

constexpr const char* record_name = ".sconce-export.json";

void check_done(const std::error_code& error, const fs::path& path) {
    if (error) {
        fail({.code = "AST021",
              .message = "the export cannot be written: " + error.message(),
              .origin = {.file = from_path(path)},
              .status = SCONCE_FAILED});
    }
}

fs::file_type type_of(const fs::path& path) {
    std::error_code ignored;
    return fs::symlink_status(path, ignored).type();
}

std::string digest_of_file(const fs::path& path) {
    return digest_of(MappedFile(from_path(path), "AST021").bytes()).text();
}

void write_record(const fs::path& folder, const std::multimap<std::string, std::string>& record) {
    std::vector<Json> files;
    files.reserve(record.size());
    for (const auto& [name, digest] : record) {
        files.push_back(Json::object({{"name", name}, {"digest", digest}}));
    }
    write_file(from_path(folder / record_name),
               Json::object({{"format", 1}, {"files", Json::array(std::move(files))}}).pretty(),
               "AST021");
}

/// The first folder on the way to a file that is there and is no true folder; else the file.
fs::path first_stop(const fs::path& folder, const std::string& name) {
    fs::path path = folder;
    for (const fs::path& part : to_path(name)) {
        path /= part;
        if (type_of(path) != fs::file_type::directory) {
            break;
        }
    }
    return path;
}

} // namespace

Shipment::Shipment(std::string folder) : _shown(std::move(folder)) {
    check_write_root(_shown, "AST021");
    std::error_code error;
    _folder = fs::weakly_canonical(fs::absolute(to_path(_shown)), error);
    check_done(error, _shown);
    _folder = _folder.has_filename() ? _folder : _folder.parent_path();

    _is_new = type_of(_folder) == fs::file_type::not_found;
    if (!_is_new && type_of(_folder) != fs::file_type::directory) {
        fail({.code = "AST032",
              .message = "this is not a folder, so a game cannot be exported into it",
              .origin = {.file = _shown}});
    }

    // A rename cannot leave its file system, and a folder that is there may be the root of one.
    const fs::path staging =
        (_is_new ? _folder.parent_path() : _folder) / (".sconce-" + new_uuid() + ".tmp");
    fs::create_directory(staging, error);
    check_done(error, _shown);
    _staging = staging;
}

Shipment::~Shipment() {
    std::error_code ignored;
    fs::remove_all(_staging, ignored);
}

std::string Shipment::place(const std::string& name) const {
    const fs::path path = _staging / to_path(name);
    make_folders(from_path(path.parent_path()), "AST021");
    return from_path(path);
}

void Shipment::add(const std::string& name, std::string_view bytes) const {
    try {
        write_file(place(name), bytes, "AST021");
    } catch (Error& error) {
        error.problem().origin.file = from_path(to_path(_shown) / to_path(name));
        throw;
    }
}

void Shipment::copy(const std::string& name, const std::string& source) const {
    add(name, MappedFile(source, "AST033").bytes());

    // Some file systems have no permissions to set.
    std::error_code ignored;
    constexpr auto runs = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
    fs::permissions(_staging / to_path(name), fs::status(to_path(source)).permissions() & runs,
                    fs::perm_options::add, ignored);
}

uint64_t Shipment::deliver() {
    Record fresh;
    uint64_t bytes = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(_staging)) {
        if (entry.is_regular_file()) {
            fresh.emplace(from_path(entry.path().lexically_relative(_staging)),
                          digest_of_file(entry.path()));
            bytes += entry.file_size();
        }
    }

    if (_is_new) {
        write_record(_staging, fresh);
        std::error_code error;
        fs::rename(_staging, _folder, error);
        check_done(error, _shown);
    } else {
        replace(fresh);
    }
    return bytes;
}

Shipment::Record Shipment::read_record() const {
    const std::string path = from_path(to_path(_shown) / record_name);
    Record record;
    if (type_of(_folder / record_name) == fs::file_type::not_found) {
        return record;
    }

    const Json root =
        Json::parse(read_file(path, Json::max_bytes, "AST032"), {.file = path}, "AST032");
    root.check_format(1);
    for (const Json& file : root.at("files").items()) {
        const fs::path name = to_path(file.at("name").string()).lexically_normal();
        if (name.empty() || name.is_absolute() || *name.begin() == "..") {
            file.refuse("an export's record names a file outside its folder");
        }
        record.emplace(from_path(name), file.at("digest").string());
    }
    return record;
}

/// Whether the file is as an export wrote it, and no link leads to it.
bool Shipment::is_recorded(const Record& record, const std::string& name) const {
    const fs::path path = _folder / to_path(name);
    if (first_stop(_folder, name) != path || type_of(path) != fs::file_type::regular) {
        return false;
    }
    const auto [first, last] = record.equal_range(name);
    return std::find(first, last, Record::value_type(name, digest_of_file(path))) != last;
}

void Shipment::check_way(const Record& record, const std::string& name) const {
    const fs::path stop = first_stop(_folder, name);
    if (type_of(stop) != fs::file_type::not_found && !is_recorded(record, name)) {
        fail({.code = "AST032",
              .message = "the export would replace this, which no export has left as it is",
              .origin = {.file = from_path(to_path(_shown) / stop.lexically_relative(_folder))}});
    }
}

/// The folder itself stays, since it may be a checkout, or a server's working directory.
void Shipment::replace(const Record& fresh) const {
    const FolderLock lock(from_path(_folder), "AST021");
    Record both = read_record();
    both.insert(fresh.begin(), fresh.end());
    for (const auto& [name, digest] : fresh) {
        check_way(both, name);
    }

    // If this is cut short, the next export knows the files of both as its own.
    write_record(_folder, both);
    for (const auto& [name, digest] : fresh) {
        make_folders(from_path((_folder / to_path(name)).parent_path()), "AST021");
    }
    for (const auto& [name, digest] : fresh) {
        std::error_code error;
        fs::rename(_staging / to_path(name), _folder / to_path(name), error);
        check_done(error, to_path(_shown) / to_path(name));
    }

    for (const auto& [name, digest] : both) {
        if (!fresh.contains(name) && is_recorded(both, name)) {
            // The file goes, and each folder that this empties.
            std::error_code ignored;
            for (fs::path path = to_path(name);
                 !path.empty() && fs::remove(_folder / path, ignored);) {
                path = path.parent_path();
            }
        }
    }
    write_record(_folder, fresh);
}

} // namespace sconce::project
