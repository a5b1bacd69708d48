#include "support/allocations.hpp"
#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <catch2/catch.hpp>

#include <atomic>
#include <chrono>
#include <fstream>
#include <thread>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Its artifact is a file's first line. A file that does not end with a full stop is an error.
struct SentenceImporter {
    static uint32_t accepts(void*, const sconce_source*) { return 1; }

    static sconce_status cook(void* self, const sconce_source* source, sconce_writer out) {
        auto& importer = *static_cast<SentenceImporter*>(self);
        return importer.context.guard([&] {
            const std::string_view text(static_cast<const char*>(source->bytes),
                                        source->byte_count);
            ++importer.cooks;
            if (importer.while_cooking) {
                std::exchange(importer.while_cooking, nullptr)();
            }
            if (text.starts_with('?')) {
                importer.context.warn({.code = "AST014", .message = "it is in doubt"});
            }
            if (!text.ends_with('.')) {
                fail({.code = "AST012", .message = "it is unfinished"});
            }
            write(out, text.substr(0, text.find('\n')));
        });
    }

    Context context{nullptr};
    std::function<void()> while_cooking;
    std::atomic<int> cooks = 0;
    sconce_importer table{.self = this, .kind = "sentence", .accepts = accepts, .cook = cook};
};

struct Watching {
    Watching() {
        importer.context = sconce.context();
        sconce.context().contribute(importer.table);
        asset = acquire(path);
        reload();
    }

    [[nodiscard]] Owned<sconce_asset> acquire(const std::string& reference) const {
        const sconce_asset_request request{.kind = "sentence", .reference = reference.c_str()};
        return own(assets, assets.acquire, assets.release, &request);
    }

    void prefetch(const std::vector<std::string>& references) const {
        std::vector<sconce_asset_request> requests(references.size(), {.kind = "sentence"});
        for (size_t index = 0; index < requests.size(); ++index) {
            requests[index].reference = references[index].c_str();
        }
        check(assets.prefetch(assets.self, requests.data(), requests.size(), sizeof requests[0]));
    }

    [[nodiscard]] std::string text() const {
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        return {static_cast<const char*>(info.bytes), info.byte_count};
    }

    uint32_t reload() const {
        uint32_t swapped = 0;
        check(assets.reload(assets.self, &swapped));
        return swapped;
    }

    /// Reloads until something is swapped or the time is up, and gives the asset's text.
    [[nodiscard]] std::string next_text(std::chrono::milliseconds time = 20s) const {
        const auto end = std::chrono::steady_clock::now() + time;
        while (reload() == 0 && std::chrono::steady_clock::now() < end) {
            std::this_thread::sleep_for(1ms);
        }
        return text();
    }

    Scratch scratch;
    std::string path = scratch.write("a.txt", "Old.");
    SentenceImporter importer;
    TestContext sconce;
    const sconce_assets& assets = sconce.service<sconce_assets>();
    Owned<sconce_asset> asset;
};

TEST_CASE_METHOD(Watching, "a file that another is renamed over is followed, time after time") {
    for (const char* sentence : {"One.", "Two.", "Six."}) {
        fs::rename(scratch.write("a.tmp", sentence), path);
        CHECK(next_text() == sentence);
    }
}

TEST_CASE_METHOD(Watching,
                 "prefetched files are cooked once, report when acquired, and are followed") {
    const std::string doubtful = scratch.write("b.txt", "?.");
    const std::string broken = scratch.write("c.txt", "Unfinished");
    const std::string unused = scratch.write("d.txt", "Unused.");
    importer.cooks = 0;

    prefetch({path, doubtful, doubtful, broken, unused, scratch.path("gone.txt"), "builtin:None"});
    CHECK(importer.cooks == 3);
    CHECK(sconce.take_codes().empty());

    scratch.write("b.txt", "Changed since.");
    asset = acquire(doubtful);
    CHECK(text() == "?.");
    CHECK(sconce.take_codes() == "AST014");
    CHECK(next_text() == "Changed since.");
    CHECK_THROWS(acquire(broken));
    CHECK(sconce.take_codes() == "AST012");

    prefetch({});
    scratch.write("d.txt", "Used.");
    asset = acquire(unused);
    CHECK(text() == "Used.");
}

TEST_CASE_METHOD(Watching, "a file that is absent for a moment raises no error") {
    fs::rename(path, scratch.path("a.txt~"));
    CHECK(reload() + reload() == 0);
    scratch.write("a.txt", "New.");

    CHECK(next_text() == "New.");
    CHECK(next_text(600ms) == "New.");
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Watching, "a file is not read while its writer has it open") {
    {
        std::ofstream file(path);
        CHECK(reload() == 0);
        file << "Half." << std::flush;
        CHECK(next_text(50ms) == "Old.");
        file << " Whole.";
    }

    CHECK(next_text() == "Half. Whole.");
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Watching, "a file that is closed empty is given time for its pieces") {
    scratch.write("a.txt", "");
    CHECK(reload() == 0);
    std::ofstream(path, std::ios::app) << "Half.";
    CHECK(reload() + reload() == 0);
    std::ofstream(path, std::ios::app) << " Whole.";

    CHECK(next_text() == "Half. Whole.");
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Watching, "the error in a piece that is soon completed is never reported") {
    scratch.write("a.txt", "Half");
    CHECK(reload() + reload() == 0);
    std::ofstream(path, std::ios::app) << " and whole.";

    CHECK(next_text() == "Half and whole.");
    CHECK(next_text(600ms) == "Half and whole.");
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Watching, "what was read is thrown away if the file changed meanwhile") {
    importer.while_cooking = [&] { std::ofstream(path, std::ios::app) << " Whole."; };
    scratch.write("a.txt", "Half.");

    CHECK(next_text() == "Half. Whole.");
}

TEST_CASE_METHOD(Watching, "rewrites of one size within one tick of the clock are all seen") {
    for (int number = 100; number < 400; ++number) {
        const std::string sentence = std::to_string(number) + ".";
        std::fstream(path) << sentence;
        REQUIRE(next_text() == sentence);
    }
}

TEST_CASE_METHOD(Watching, "a save that leaves the artifact the same swaps nothing") {
    scratch.write("a.txt", "Old.\nA remark.");
    scratch.write("a.txt.meta", "{}");

    const auto end = std::chrono::steady_clock::now() + 300ms;
    uint32_t swapped = 0;
    while (std::chrono::steady_clock::now() < end) {
        swapped += reload();
    }
    CHECK(swapped == 0);
}

TEST_CASE_METHOD(Watching, "a link is followed to its target, and to its next one") {
    const fs::path link = scratch.path("link.txt");
    fs::create_symlink(scratch.write("far/b.txt", "Near."), link);
    asset = acquire(link);

    scratch.write("far/b.txt", "Far.");
    CHECK(next_text() == "Far.");

    fs::remove(link);
    fs::create_symlink(scratch.write("farther/c.txt", "Farther."), link);
    CHECK(next_text() == "Farther.");
    scratch.write("farther/c.txt", "Farthest.");
    CHECK(next_text() == "Farthest.");
}

TEST_CASE_METHOD(Watching, "a file is followed when its whole folder is replaced") {
    asset = acquire(scratch.write("art/b.txt", "First."));
    scratch.write("next/b.txt", "Second.");

    fs::rename(scratch.path("art"), scratch.path("last"));
    fs::rename(scratch.path("next"), scratch.path("art"));
    CHECK(next_text() == "Second.");

    fs::remove_all(scratch.path("art"));
    reload();
    scratch.write("art/b.txt", "Third.");
    CHECK(next_text() == "Third.");
}

TEST_CASE_METHOD(Watching, "a change that raises no event in the file's folder is found") {
    fs::create_directory(scratch.path("far"));
    fs::create_hard_link(path, scratch.path("far/same.txt"));

    scratch.write("far/same.txt", "New.");

    CHECK(next_text() == "New.");
}

TEST_CASE_METHOD(Watching, "a broken meta file holds its source back") {
    const std::string meta = scratch.write("a.txt.meta", "{");
    scratch.write("a.txt", "New.");
    std::vector<Problem> problems;
    for (int tries = 0; tries < 2000 && problems.empty(); ++tries) {
        REQUIRE(next_text(10ms) == "Old.");
        problems = sconce.take();
    }
    CHECK(problems.at(0).origin.file == meta);

    fs::remove(meta);

    CHECK(next_text() == "New.");
    CHECK(sconce.take_codes() == "-AST011");
}

TEST_CASE_METHOD(Watching, "with thousands of assets and no change, a reload allocates nothing") {
    std::vector<Owned<sconce_asset>> many;
    many.reserve(2000);
    for (int number = 0; number < 2000; ++number) {
        many.push_back(acquire(scratch.write("many/" + std::to_string(number), "One of many.")));
    }
    REQUIRE(next_text(100ms) == "Old.");
    scratch.write("a file that is no asset and has a long name.log", "Noise");

    const size_t before = allocations();
    uint32_t swapped = 0;
    for (int frame = 0; frame < 600; ++frame) {
        swapped += reload();
    }
    const size_t made = allocations() - before;

    CHECK(made == 0);
    CHECK(swapped == 0);
    scratch.write("a.txt", "New.");
    CHECK(next_text() == "New.");
}

} // namespace
} // namespace sconce::test
