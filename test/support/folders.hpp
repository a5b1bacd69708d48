/// The places where tests find and make files.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace sconce::test {

std::string source_path(std::string_view relative);
std::string build_path(std::string_view relative);
std::string corpus_path(std::string_view relative);

/// Where the corpus is absent, says so in the words that make the test count as skipped.
bool skip_without_corpus();

/// A file's bytes.
std::string contents_of(const std::string& path);
/// The bytes of each file below a folder, by its path from there.
std::map<std::string, std::string> files_in(const std::string& folder);

/// A temporary folder, deleted with all in it.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string path(std::string_view name = {}) const;

    /// Makes the file and its folders, and returns its path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path _folder;
};

} // namespace sconce::test
