#include "platform.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/stamps.hpp>
#include <sconce/cpp/write_root.hpp>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sconce::project {
namespace {

[[noreturn]] void fail_to_list(const std::string& path, int error) {
    fail({.code = "AST022",
          .message = "the folder cannot be listed: " + std::generic_category().message(error),
          .origin = {.file = path},
          .status = SCONCE_FAILED});
}

/// A link that leads nowhere counts as a file, so that reading it says what is wrong.
unsigned char type_of(const std::string& folder, const dirent& entry) {
    struct stat status {};
    if (entry.d_type != DT_LNK && entry.d_type != DT_UNKNOWN) {
        return entry.d_type;
    }
    if (stat((folder + '/' + entry.d_name).c_str(), &status) != 0) {
        return DT_REG;
    }
    return IFTODT(status.st_mode);
}

/// The core keeps plugins loaded, so the result outlasts the hold that is taken here.
const link_map& loaded(const std::string& library) {
    const std::unique_ptr<void, int (*)(void*)> handle(
        dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD), dlclose);
    const link_map* map = nullptr;
    if (!handle || dlinfo(handle.get(), RTLD_DI_LINKMAP, &map) != 0) {
        fail({.code = "AST033",
              .message = "the library is not the one that has been loaded",
              .fix = "Start Sconce again.",
              .origin = {.file = library}});
    }
    return *map;
}

} // namespace

std::vector<FolderEntry> list_folder(const std::string& path) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
    if (!folder) {
        fail_to_list(path, errno);
    }

    std::vector<FolderEntry> entries;
    for (errno = 0; const dirent* entry = readdir(folder.get()); errno = 0) {
        const unsigned char type = type_of(path, *entry);
        const std::string_view name = entry->d_name;
        if ((type == DT_REG || type == DT_DIR) && name != "." && name != "..") {
            entries.push_back({entry->d_name, type == DT_DIR});
        }
    }
    if (errno != 0) {
        fail_to_list(path, errno);
    }

    std::sort(entries.begin(), entries.end(),
              [](const FolderEntry& a, const FolderEntry& b) { return a.name < b.name; });
    return entries;
}

int64_t birth_of(const std::string& path) {
#ifdef __linux__
    struct statx status {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_BTIME, &status) == 0 &&
        (status.stx_mask & STATX_BTIME) != 0) {
        return status.stx_btime.tv_sec * int64_t{1'000'000'000} + status.stx_btime.tv_nsec;
    }
#endif
    return stamp_of(path).changed;
}

bool is_there(const std::string& path) {
    struct stat status {};
    return lstat(path.c_str(), &status) == 0;
}

void remove_file(const std::string& path) {
    if (may_write(path)) {
        unlink(path.c_str());
    }
}

std::vector<LoadedLibrary> libraries_needed_by(const std::string& path) {
    const link_map& map = loaded(path);
    uintptr_t strings = 0;
    std::vector<uintptr_t> offsets;
    for (const ElfW(Dyn)* entry = map.l_ld; entry->d_tag != DT_NULL; ++entry) {
        if (entry->d_tag == DT_STRTAB) {
            // On some processors the loader leaves this relative.
            strings = entry->d_un.d_ptr + (entry->d_un.d_ptr < map.l_addr ? map.l_addr : 0);
        } else if (entry->d_tag == DT_NEEDED) {
            offsets.push_back(entry->d_un.d_val);
        }
    }

    std::vector<LoadedLibrary> libraries;
    for (const uintptr_t offset : offsets) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF gives an address as a number.
        const auto* name = reinterpret_cast<const char*>(strings + offset);
        libraries.push_back({name, loaded(name).l_name});
    }
    return libraries;
}

} // namespace sconce::project
