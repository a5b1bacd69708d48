#include "preview/regenerated.hpp"
#include "support/folders.hpp"

#include <catch2/catch.hpp>

#include <semaphore>

namespace sconce::test {
namespace {

/// A preview whose work gives back its key, fails for "bad", and takes as long as the test wants.
struct Preview {
    Preview() { scratch.write("sconce.json", R"({"format": 1})"); }
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;
    ~Preview() { may_end.release(8); }

    /// One frame in which `key` is wanted. Gives what the frame shows.
    std::string frame(const std::string& key) {
        picture.follow(worker, key, [&] {
            return [this, key](Context /*worker*/) {
                worked_on += key + ' ';
                started.release();
                may_end.acquire();
                if (key == "bad") {
                    fail({.code = "TEX013", .message = "it is damaged"});
                }
                return key;
            };
        });
        return picture.get() != nullptr ? *picture.get() : "nothing";
    }

    /// Lets the work in hand end, and delivers it along with `dropped` that never began.
    void finish(int dropped = 0) {
        may_end.release();
        for (int job = 0; job <= dropped; ++job) {
            ended.acquire();
        }
        worker.deliver(context.get());
    }

    Scratch scratch;
    std::counting_semaphore<> started{0};
    std::counting_semaphore<> may_end{0};
    std::counting_semaphore<> ended{0};
    std::string worked_on;
    studio::PrivateContext context{{}};
    studio::Worker worker{{}, scratch.path(), [this] { ended.release(); }};
    studio::Regenerated<std::string> picture;
};

} // namespace

TEST_CASE_METHOD(Preview, "of the requests that come while one runs, only the newest is run") {
    frame("first");
    started.acquire();
    frame("second");
    frame("third");

    finish(1);
    CHECK(frame("third") == "nothing");
    finish();
    CHECK(frame("third") == "third");
    CHECK(worked_on == "first third ");
}

TEST_CASE_METHOD(Preview, "a result that ends just before its settings change is never shown") {
    frame("first");
    finish();
    CHECK(frame("second") == "nothing");
    CHECK(picture.busy());
    finish();
    CHECK(frame("second") == "second");
}

TEST_CASE("a failure is put down to its first error, whatever warnings came with it") {
    studio::Outcome outcome{.ok = false};
    CHECK(studio::cause_of(outcome, "unknown") == "unknown");

    outcome.problems.push_back({.message = "a warning", .severity = SCONCE_WARNING});
    CHECK(studio::cause_of(outcome) == "a warning");

    outcome.problems.push_back({.message = "the error"});
    outcome.problems.push_back({.message = "what followed"});
    CHECK(studio::cause_of(outcome) == "the error");
}

TEST_CASE_METHOD(Preview, "a failure keeps the last good result until there is a new one") {
    frame("good");
    finish();
    CHECK(frame("good") == "good");

    frame("bad");
    finish();
    CHECK(frame("bad") == "good");
    CHECK(picture.fault() == "it is damaged");

    frame("better");
    finish();
    CHECK(frame("better") == "better");
    CHECK(picture.fault().empty());
}

} // namespace sconce::test
