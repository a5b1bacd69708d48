#include "support/folders.hpp"

#include <sconce/cpp/files.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace sconce::test {

namespace fs = std::filesystem;

std::string source_path(std::string_view relative) {
    return fs::path(SOURCE_FOLDER) / relative;
}

std::string build_path(std::string_view relative) {
    return fs::path(BUILD_FOLDER) / relative;
}

std::string corpus_path(std::string_view relative) {
    return fs::path(CORPUS_FOLDER) / relative;
}

bool skip_without_corpus() {
    const bool absent = !fs::is_directory(CORPUS_FOLDER);
    if (absent) {
        std::puts("SKIPPED: there is no corpus at " CORPUS_FOLDER);
    }
    return absent;
}

std::string contents_of(const std::string& path) {
    return read_file(path, SIZE_MAX, "PLG012");
}

std::map<std::string, std::string> files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(folder)] = contents_of(entry.path());
        }
    }
    return files;
}

Scratch::Scratch() {
    std::string pattern = fs::temp_directory_path() / "sconce-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make " + pattern);
    }
    _folder = fs::canonical(pattern);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(_folder, ignored);
}

std::string Scratch::path(std::string_view name) const {
    return name.empty() ? _folder : _folder / name;
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
    const fs::path file = _folder / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace sconce::test
