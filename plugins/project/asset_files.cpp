#include "asset_files.hpp"

#include "platform.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/uuids.hpp>
#include <sconce/cpp/write_root.hpp>

#include <fmt/core.h>

namespace sconce::project {
namespace {

namespace fs = std::filesystem;

} // namespace

void refuse_change(const std::string& file, std::string message, std::string fix) {
    fail({.code = "AST040",
          .message = std::move(message),
          .fix = std::move(fix),
          .origin = {.file = file}});
}

std::string parent_of(const std::string& path) {
    return from_path(to_path(path).parent_path());
}

Place Place::of(const Json& argument) {
    std::error_code ignored;
    const std::string& given = argument.string();
    std::string path = from_path(fs::absolute(to_path(given), ignored).lexically_normal());
    path.erase(path.find_last_not_of('/') + 1);

    std::string above = parent_of(path);
    while (!is_folder(above) && above.size() > 1) {
        above = parent_of(above);
    }
    std::optional<Folder> folder = Folder::around(above);
    const std::string inner = folder ? folder->inner(path) : "";
    if (!is_surveyed(inner) || inner.ends_with(meta_suffix)) {
        fail({.code = "AST025",
              .message = "this is no path of an asset in a project",
              .fix = "Give a path under the project's assets/, which is not hidden, a backup "
                     "or a .meta.",
              .origin = {.file = given}});
    }
    check_write_root(path, "AST021");
    return {*folder, inner, folder->absolute(inner)};
}

void Place::require_present() const {
    if (!is_there(path)) {
        refuse_change(path, "there is no such file or folder", "Check the path.");
    }
}

/// A .meta that is left over would give the new file another's id.
void Place::require_free() const {
    if (is_there(path) || is_there(path + ".meta")) {
        refuse_change(path, fmt::format("'{}' is taken", inner), "Choose another name.");
    }
    if (!can_be_named(inner)) {
        fail({.code = "AST031",
              .message = "no path could name such a file",
              .origin = {.file = path}});
    }
}

void rename_with_meta(const std::string& from, const std::string& to) {
    make_folders(parent_of(to), "AST021");
    std::error_code error;
    fs::rename(to_path(from), to_path(to), error);
    if (!error && is_there(from + ".meta")) {
        fs::rename(to_path(from + ".meta"), to_path(to + ".meta"), error);
        if (std::error_code ignored; error) {
            fs::rename(to_path(to), to_path(from), ignored);
        }
    }
    if (error) {
        fail({.code = "AST021",
              .message = "it cannot be moved: " + error.message(),
              .origin = {.file = from},
              .status = SCONCE_FAILED});
    }
}

void mend_and_move(const Folder& folder, const std::map<std::string, std::string>& texts,
                   const Moves& moves) {
    std::map<std::string, std::string> originals;
    std::vector<Move> made;
    try {
        for (const auto& [inner, text] : texts) {
            const std::string path = folder.absolute(inner);
            std::string original = read_file(path, Json::max_bytes, "AST010");
            write_file(path, text, "AST021");
            originals[path] = std::move(original);
        }
        for (const Move& move : moves.all()) {
            rename_with_meta(folder.absolute(move.from), folder.absolute(move.to));
            made.push_back(move);
        }
    } catch (const Error&) {
        for (const Move& move : made) {
            rename_with_meta(folder.absolute(move.to), folder.absolute(move.from));
        }
        for (const auto& [path, text] : originals) {
            write_file(path, text, "AST021");
        }
        throw;
    }
}

void copy_with_meta(const std::string& from, const std::string& to) {
    make_folders(parent_of(to), "AST021");
    const std::string staged = fmt::format("{}/.sconce-{}.tmp", parent_of(to), new_uuid());
    std::error_code error;
    fs::copy(to_path(from), to_path(staged), fs::copy_options::recursive, error);
    if (!error && is_there(from + ".meta")) {
        fs::copy(to_path(from + ".meta"), to_path(staged + ".meta"), error);
    }

    const auto remove_staged = [&] {
        std::error_code ignored;
        fs::remove_all(to_path(staged), ignored);
        fs::remove(to_path(staged + ".meta"), ignored);
    };
    if (!error && !is_there(to)) {
        try {
            rename_with_meta(staged, to);
        } catch (const Error&) {
            remove_staged();
            throw;
        }
        return;
    }

    remove_staged();
    refuse_change(from, "it cannot be copied: " + (error ? error.message() : "the name is taken"),
                  "Check that it may be read, and that the disk has room.");
}

} // namespace sconce::project
