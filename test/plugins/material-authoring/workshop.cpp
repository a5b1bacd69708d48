#include "workshop.hpp"

#include "support/stage.hpp"

#include <sconce/cpp/material_references.hpp>

#include <catch2/catch.hpp>

#include <cstdlib>
#include <thread>

namespace sconce::test {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

TemporaryFolder::TemporaryFolder(const std::string& path) : _former(fs::temp_directory_path()) {
    fs::create_directories(path);
    setenv("TMPDIR", path.c_str(), 1);
}

TemporaryFolder::~TemporaryFolder() {
    setenv("TMPDIR", _former.c_str(), 1);
}

Job Workshop::begin(Json request) const {
    if (request.find("baseDirectory") == nullptr) {
        request.set("baseDirectory", files.path());
    }
    return {sconce.context(), request};
}

Job Workshop::begin(const std::string& request) const {
    return begin(parse(request));
}

Json Workshop::result_of(const std::string& request) const {
    const Job job = begin(request);
    if (wait_for(job) != Job::State::succeeded) {
        FAIL(job.error().message);
    }
    job.retain();
    return job.result();
}

Problem Workshop::error_of(const std::string& request) const {
    const std::vector<std::string> before = names_in(files.path("tmp"));
    const Job job = begin(request);
    REQUIRE(wait_for(job) == Job::State::failed);
    CHECK(names_in(files.path("tmp")) == before);
    CHECK_FALSE(job.error().fix.empty());
    return job.error();
}

Picture Workshop::noise(const std::string& name, int width, int height, int alpha) const {
    Random random(static_cast<uint32_t>(std::hash<std::string>()(name)));
    Picture picture = Picture::drawn(width, height, [&](int, int) {
        return Rgba{random.below(256), random.below(256), random.below(256),
                    alpha >= 0 ? alpha : random.below(256)};
    });
    files.write(name, picture.png());
    return picture;
}

Json parse(const std::string& text) {
    return Json::parse(text, {}, "test");
}

Job::State wait_for(const Job& job) {
    return job.wait(250s);
}

void wait_until(const std::function<bool()>& condition) {
    for (int turn = 0; turn < 100'000 && !condition(); ++turn) {
        std::this_thread::sleep_for(2ms);
    }
    REQUIRE(condition());
}

std::vector<std::string> names_in(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        names.push_back(entry.path().filename());
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::string file_of(const Json& result, const char* parameter) {
    const Json& value = result.at("resource").at("parameters").at(parameter);
    return fs::path(result.at("directory").string()) / texture_of_map(value).reference();
}

std::vector<int> lane_of(const Picture& picture, int lane, bool invert) {
    std::vector<int> values;
    for (size_t at = lane; at < picture.pixels.size(); at += 4) {
        values.push_back(invert ? 255 - picture.pixels[at] : picture.pixels[at]);
    }
    return values;
}

} // namespace sconce::test
