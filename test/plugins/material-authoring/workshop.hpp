#pragma once

#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/authoring.hpp>

namespace sconce::test {

/// Has temporary files, of this process and its children, go to a folder that a test can watch.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::string& path);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

private:
    std::string _former;
};

/// A context, and a folder that its requests start from. Jobs' own folders go to "tmp".
struct Workshop {
    Scratch files;
    TemporaryFolder temporary{files.path("tmp")};
    TestContext sconce;

    [[nodiscard]] Job begin(Json request) const;
    [[nodiscard]] Job begin(const std::string& request) const;
    /// The result of a job that must succeed. Its files are retained.
    [[nodiscard]] Json result_of(const std::string& request) const;
    /// The error of a job that must fail, and leave no folder.
    [[nodiscard]] Problem error_of(const std::string& request) const;

    /// Writes a PNG file of noise that no other name gives.
    Picture noise(const std::string& name, int width = 9, int height = 5, int alpha = 255) const;
};

Json parse(const std::string& text);
Job::State wait_for(const Job& job);
/// Fails the test unless it comes true.
void wait_until(const std::function<bool()>& condition);

/// In order. Empty for a folder that is absent.
std::vector<std::string> names_in(const std::string& folder);

/// The file of a map in a result's "resource".
std::string file_of(const Json& result, const char* parameter);
std::vector<int> lane_of(const Picture& picture, int lane, bool invert = false);

} // namespace sconce::test
