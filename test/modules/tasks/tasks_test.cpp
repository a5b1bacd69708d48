#include "support/test_context.hpp"

#include <sconce/tasks.h>

#include <catch2/catch.hpp>

#include <atomic>
#include <filesystem>
#include <latch>
#include <thread>

namespace sconce::test {
namespace {

size_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

struct Tasks {
    template <class Piece>
    sconce_status run(uint32_t count, Piece piece) const {
        const auto task = [](void* job, uint32_t index) { (*static_cast<Piece*>(job))(index); };
        return tasks.run(tasks.self, task, &piece, count);
    }

    [[nodiscard]] uint32_t threads() const {
        uint32_t count = 0;
        check(tasks.threads(tasks.self, &count));
        return count;
    }

    TestContext sconce;
    const sconce_tasks& tasks = sconce.service<sconce_tasks>();
};

TEST_CASE_METHOD(Tasks, "each piece of each job runs once, and has ended when the job returns") {
    for (uint32_t job = 0; job < 5000; ++job) {
        std::vector<int> runs(job % 37);

        REQUIRE(run(job % 37, [&](uint32_t index) { ++runs[index]; }) == SCONCE_OK);
        REQUIRE(runs == std::vector<int>(job % 37, 1));
    }
}

TEST_CASE_METHOD(Tasks, "as many pieces as there are threads run at once, also after a sleep") {
    for (int round = 0; round < 3; ++round) {
        std::latch all_running(threads());

        CHECK(run(threads(), [&](uint32_t) { all_running.arrive_and_wait(); }) == SCONCE_OK);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

TEST_CASE_METHOD(Tasks, "threads start at the first job that can use them") {
    // ThreadSanitizer starts a thread of its own along with the program's first.
    std::thread([] {}).join();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    const size_t before = thread_count();
    const uint32_t workers = threads() - 1;

    run(1, [](uint32_t) {});
    CHECK(thread_count() == before);

    run(2, [](uint32_t) {});
    CHECK(thread_count() == before + workers);
}

TEST_CASE_METHOD(Tasks, "a job inside a piece runs on that piece's thread") {
    std::atomic<int> on_same_thread = 0;

    run(8, [&](uint32_t) {
        const auto outer = std::this_thread::get_id();
        run(8, [&](uint32_t) { on_same_thread += std::this_thread::get_id() == outer ? 1 : 0; });
    });

    CHECK(on_same_thread == 64);
}

TEST_CASE_METHOD(Tasks, "what pieces report has been delivered when the job returns") {
    const auto caller = std::this_thread::get_id();
    std::latch all_running(threads());

    run(threads(), [&](uint32_t) {
        all_running.arrive_and_wait();
        if (std::this_thread::get_id() != caller) {
            sconce.context().warn({.code = "PLG012", .message = "from a worker"});
        }
    });

    CHECK(sconce.take().size() == threads() - 1);
}

TEST_CASE_METHOD(Tasks, "a host's scheduler takes all work until it is removed") {
    const uint32_t own_threads = threads();
    const sconce_scheduler backwards{.threads = 99,
                                     .run = [](void*, sconce_task task, void* job, uint32_t count) {
                                         while (count > 0) {
                                             task(job, --count);
                                         }
                                     }};
    std::vector<uint32_t> order;

    REQUIRE(tasks.set_scheduler(tasks.self, &backwards) == SCONCE_OK);
    run(3, [&](uint32_t index) { order.push_back(index); });
    CHECK(order == std::vector<uint32_t>{2, 1, 0});
    CHECK(threads() == 99);

    REQUIRE(tasks.set_scheduler(tasks.self, nullptr) == SCONCE_OK);
    CHECK(threads() == own_threads);
}

TEST_CASE_METHOD(Tasks, "a null task, and a scheduler that cannot run, are refused") {
    const sconce_scheduler idle;

    CHECK(tasks.run(tasks.self, nullptr, nullptr, 1) == SCONCE_INVALID);
    CHECK(tasks.set_scheduler(tasks.self, &idle) == SCONCE_INVALID);
    CHECK(sconce.take_codes() == "PLG010 PLG010");
}

} // namespace
} // namespace sconce::test
