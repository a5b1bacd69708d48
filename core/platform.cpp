#include "platform.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <dlfcn.h>
#include <link.h>

namespace sconce::core {
namespace {

namespace fs = std::filesystem;

/// The loader maps an ELF file's segments unchecked, and dies of SIGBUS on one that is cut short.
bool is_cut_short(const fs::path& path) {
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error) {
        return false;
    }

    std::ifstream file(path, std::ios::binary);
    ElfW(Ehdr) header{};
    file.read(reinterpret_cast<char*>(&header), sizeof header);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_phentsize != sizeof(ElfW(Phdr))) {
        return false;
    }

    file.seekg(static_cast<std::streamoff>(header.e_phoff));
    for (int index = 0; index < header.e_phnum; ++index) {
        ElfW(Phdr) segment{};
        file.read(reinterpret_cast<char*>(&segment), sizeof segment);
        if (!file || segment.p_offset + segment.p_filesz > size) {
            return true;
        }
    }
    return false;
}

/// Asked as the library loads: the loader may know it by a relative path, and the host may change
/// its working directory later.
fs::path find_own_folder() noexcept {
    Dl_info info{};
    dladdr(reinterpret_cast<void*>(&find_own_folder), &info);
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(info.dli_fname, ignored), ignored).parent_path();
}

const fs::path own_folder = find_own_folder();

} // namespace

fs::path own_plugin_folder() {
    return own_folder / "sconce" / "plugins";
}

std::vector<fs::path> environment_plugin_folders() {
    const char* value = secure_getenv("SCONCE_PLUGIN_PATH");
    std::vector<fs::path> folders;
    for (std::string_view rest = value != nullptr ? value : ""; !rest.empty();) {
        const std::string_view folder = rest.substr(0, rest.find(':'));
        rest.remove_prefix(std::min(folder.size() + 1, rest.size()));

        // An empty entry does not stand for the working directory, as it would in PATH.
        if (!folder.empty()) {
            folders.push_back(to_path(folder));
        }
    }
    return folders;
}

EntryPoint open_plugin_library(const fs::path& path) {
    const auto refuse = [&](std::string_view cause) {
        fail({.code = "PLG002",
              .message = fmt::format("its library '{}' {}", from_path(path.filename()), cause)});
    };

    if (is_cut_short(path)) {
        refuse("is cut short");
    }

    void* library = dlopen(fs::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        refuse(fmt::format("cannot be opened: {}", dlerror()));
    }

    void* entry = dlsym(library, "sconce_plugin_entry");
    if (entry == nullptr) {
        refuse("has no entry point: it does not export sconce_plugin_entry");
    }
    return reinterpret_cast<EntryPoint>(entry);
}

} // namespace sconce::core
