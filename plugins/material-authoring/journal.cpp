#include "journal.hpp"

#include "material_paths.hpp"
#include "process.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/new_file.hpp>

#include <algorithm>
#include <fstream>
#include <optional>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

constexpr const char* journal_name = "staging.json";
constexpr const char* marker_name = "committed";
constexpr size_t max_journal_bytes = size_t{1} << 20;

struct Journal {
    Process owner;
    std::string publication; ///< From the folder above, so that all can move together.
    std::vector<std::string> files;

    [[nodiscard]] Json written_in(const fs::path& folder) const {
        return Json::object({{"format", 1},
                             {"kind", "sconce.material-staging"},
                             {"folder", from_path(folder.filename())},
                             {"owner", Json::object({{"host", owner.host}, {"pid", owner.id}})},
                             {"publication", publication},
                             {"files", Json::array({files.begin(), files.end()})}});
    }
};

Json read_json(const fs::path& file, size_t limit) {
    return Json::parse(read_file(from_path(file), limit, "AUT006"), {}, "AUT006");
}

/// Fails for any file but one that we would have written in this very folder.
Journal read_journal(const fs::path& folder) {
    const Json given = read_json(folder / journal_name, max_journal_bytes);
    const Json& owner = given.at("owner");
    Journal journal{{owner.at("host").string(), owner.at("pid").integer(1, INT32_MAX)},
                    given.at("publication").string()};
    for (const Json& file : given.at("files").items()) {
        journal.files.push_back(file.string());
    }
    if (journal.written_in(folder).dump() != given.dump()) {
        given.refuse("this is another program's file");
    }
    return journal;
}

/// A project adds a .meta to each image, and a kill can leave a temporary file.
bool holds_only(const fs::path& folder, const std::vector<std::string>& files) {
    const auto is_ours = [&](const fs::directory_entry& entry) {
        const std::string path = from_path(entry.path().lexically_relative(folder));
        const std::string name = from_path(entry.path().filename());
        const bool listed = std::any_of(files.begin(), files.end(), [&](const std::string& file) {
            return path == file || path == file + ".meta" || file.starts_with(path + '/');
        });
        const bool temporary = name.starts_with(".sconce-") && name.ends_with(".tmp");
        return !entry.is_symlink() &&
               (listed || temporary || path == journal_name || path == lock_name);
    };
    return std::all_of(fs::recursive_directory_iterator(folder), {}, is_ours);
}

/// Any mention counts, by a path or by an id. Fails where the material cannot be read.
bool mentions(const fs::path& material, const fs::path& folder) {
    if (fs::symlink_status(material).type() == fs::file_type::not_found) {
        return false;
    }
    const Json root = read_json(material, Json::max_bytes);
    root.check_format(1);
    const std::string text = lower_case(root.dump());

    std::vector<std::string> marks{from_path(folder.filename())};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".meta") {
            const Json meta = read_json(entry.path(), Json::max_bytes);
            if (const Json* id = meta.find("id")) {
                marks.push_back(id->string());
            }
        }
    }
    return std::any_of(marks.begin(), marks.end(), [&](const std::string& mark) {
        return text.find(lower_case(mark)) != std::string::npos;
    });
}

/// Fails, and so keeps the folder, wherever something is not as expected.
void recover_folder(const fs::path& folder) {
    if (fs::exists(fs::symlink_status(folder / marker_name))) {
        return;
    }
    const Journal journal = read_journal(folder);
    if (journal.publication.empty() || !journal.owner.has_ended()) {
        return;
    }

    // An owner in another container has a number that means nothing here, but it holds this lock.
    std::optional<FolderLock> lock;
    if (fs::exists(folder / lock_name)) {
        lock.emplace(from_path(folder / lock_name), "AUT007", [] { throw Failure(SCONCE_FAILED); });
    }
    if (mentions(folder.parent_path() / to_path(journal.publication), folder)) {
        mark_committed(folder);
    } else if (holds_only(folder, journal.files)) {
        remove_folder(folder);
    }
}

} // namespace

void write_journal(const fs::path& folder, const Publication& publication) {
    const Journal journal{
        Process::current(),
        publication.material.empty() ? "" : path_from(folder.parent_path(), publication.material),
        publication.files};
    write_file(from_path(folder / journal_name), journal.written_in(folder).pretty(), "AUT007");
}

void mark_committed(const fs::path& folder) {
    std::ofstream(folder / marker_name) << "A saved material has used these files.\n";
    std::error_code absent;
    fs::remove(folder / lock_name, absent);
}

bool is_named_by(const fs::path& folder, const fs::path& material) {
    try {
        return !material.empty() && mentions(material, folder);
    } catch (const std::exception&) {
        return false;
    }
}

void remove_folder(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().filename() != journal_name) {
            std::error_code stays;
            fs::remove_all(entry->path(), stays);
        }
    }
    fs::remove_all(folder, error);
}

void recover(const fs::path& destination) {
    std::error_code error;
    for (fs::directory_iterator entry(destination, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        try {
            if (fs::is_directory(entry->symlink_status())) {
                recover_folder(entry->path());
            }
        } catch (const std::exception&) {
            continue;
        }
    }
}

} // namespace sconce::authoring
