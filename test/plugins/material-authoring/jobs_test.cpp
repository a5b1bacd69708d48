#include "support/stage.hpp"
#include "workshop.hpp"

#include <sconce/codecs.h>

#include <catch2/catch.hpp>

#include <atomic>
#include <optional>
#include <set>

namespace sconce::test {
namespace {

constexpr const char* inspect_a = R"({"operation": "inspect", "path": "a.png"})";
constexpr const char* prepare_a = R"({"operation": "prepareTextures", "maps": [
    {"role": "roughness", "path": "a.png"}, {"role": "normal", "path": "b.png"}]})";

/// Stands between the jobs and the codecs, and holds each decode of "b.png" at its tenth row.
class Gate {
public:
    explicit Gate(const TestContext& sconce)
        : _codecs(const_cast<sconce_codecs&>(sconce.service<sconce_codecs>())), _real(_codecs) {
        _codecs.self = this;
        _codecs.lend = lend;
        _codecs.encode_png = [](void* self, const char* name, const sconce_image_rows* image,
                                sconce_writer out) {
            const sconce_codecs& real = static_cast<Gate*>(self)->_real;
            return real.encode_png(real.self, name, image, out);
        };
    }

    void open() {
        _is_open = true;
        _is_open.notify_all();
    }

    static constexpr int held_at = 10;
    std::atomic<int> rows = 0;
    std::atomic<int> holding = 0;

private:
    struct Passage {
        Gate& gate;
        const sconce_loan& loan;
        int row = 0;
    };

    static sconce_status lend(void* self, const char* name, const void* bytes, size_t size,
                              const sconce_loan* loan) {
        Passage passage{*static_cast<Gate*>(self), *loan};
        sconce_loan watched = *loan;
        watched.self = &passage;
        watched.take = [](void* own, const void* pixels, uint32_t width, uint32_t height,
                          uint32_t deep) {
            const sconce_loan& given = static_cast<Passage*>(own)->loan;
            return given.take(given.self, pixels, width, height, deep);
        };
        watched.proceed = [](void* own) {
            auto& [gate, given, row] = *static_cast<Passage*>(own);
            ++gate.rows;
            if (++row == held_at) {
                ++gate.holding;
                gate._is_open.wait(false);
            }
            return given.proceed(given.self);
        };

        const sconce_codecs& real = passage.gate._real;
        return real.lend(real.self, name, bytes, size,
                         std::string_view(name).ends_with("b.png") ? &watched : loan);
    }

    sconce_codecs& _codecs;
    sconce_codecs _real;
    std::atomic<bool> _is_open = false;
};

TEST_CASE_METHOD(Workshop, "cancel and free return during a decode, which stops at its next row") {
    noise("a.png");
    noise("b.png", 16, 1000);
    Gate gate(sconce);
    const bool freed = GENERATE(false, true);

    std::optional job(begin(std::string(prepare_a)));
    wait_until([&] { return gate.holding == 1; });
    job->cancel();
    CHECK(job->state() == Job::State::running);
    CHECK(job->progress().done < job->progress().total);
    if (freed) {
        job.reset();
    }
    CHECK(names_in(files.path("tmp")).size() == 1);

    gate.open();
    if (job) {
        CHECK(wait_for(*job) == Job::State::cancelled);
        CHECK(names_in(files.path("tmp")).empty());
    }
    wait_until([&] { return names_in(files.path("tmp")).empty(); });
    CHECK(gate.rows == Gate::held_at);
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Workshop, "a queued job is cancelled at once") {
    noise("a.png");
    noise("b.png", 16, 1000);
    Gate gate(sconce);
    std::vector<Job> jobs;
    while (jobs.size() < 5) {
        jobs.push_back(begin(std::string(prepare_a)));
    }

    CHECK(jobs.back().state() == Job::State::queued);
    jobs.back().cancel();
    CHECK(jobs.back().state() == Job::State::cancelled);

    gate.open();
    jobs.pop_back();
    for (const Job& job : jobs) {
        CHECK(wait_for(job) == Job::State::succeeded);
    }
}

TEST_CASE_METHOD(Workshop, "files go with their job unless they are retained") {
    noise("a.png");
    const std::string kept = result_of(inspect_a).at("path").string();
    std::optional job(begin(std::string(inspect_a)));
    REQUIRE(wait_for(*job) == Job::State::succeeded);
    job->cancel();
    const std::string folder = job->result().at("directory").string();
    CHECK(names_in(folder) == std::vector<std::string>{"preview.png"});

    job.reset();

    wait_until([&] { return !std::filesystem::exists(folder); });
    CHECK(std::filesystem::exists(kept));
}

TEST_CASE_METHOD(Workshop, "128 jobs can be held, and a handle is good once, in one context") {
    const auto& jobs = sconce.service<sconce_authoring>();
    std::vector<sconce_job> held(SCONCE_MAX_JOBS);
    for (sconce_job& job : held) {
        REQUIRE(jobs.begin(jobs.self, "{}", &job) == SCONCE_OK);
    }
    sconce_job more{};
    CHECK(jobs.begin(jobs.self, "{}", &more) == SCONCE_TOO_LARGE);
    CHECK(sconce.take_codes() == "AUT003");

    REQUIRE(jobs.free(jobs.self, held[0]) == SCONCE_OK);
    REQUIRE(jobs.begin(jobs.self, "{}", &more) == SCONCE_OK);
    CHECK(more.id != held[0].id);
    CHECK(jobs.cancel(jobs.self, held[0]) == SCONCE_STALE);
    CHECK(sconce.take_codes() == "PLG011");

    TestContext other;
    const auto& others = other.service<sconce_authoring>();
    CHECK(others.cancel(others.self, more) == SCONCE_STALE);
    CHECK(other.take_codes() == "PLG011");
}

TEST_CASE_METHOD(Workshop, "a call out of turn is refused, and so is a request that is no object") {
    const Job job = begin(std::string(inspect_a));
    REQUIRE(wait_for(job) == Job::State::failed);
    CHECK(sconce.take_codes().empty());

    CHECK_THROWS_AS(job.result(), Failure);
    CHECK_THROWS_AS(job.retain(), Failure);
    CHECK_THAT(sconce.take().at(0).message, Catch::Contains("has failed"));

    const auto& jobs = sconce.service<sconce_authoring>();
    sconce_job none{};
    CHECK(jobs.begin(jobs.self, GENERATE("[]", "{", ""), &none) == SCONCE_INVALID);
    CHECK(sconce.take_codes() == "AUT001");
}

/// Run it under ThreadSanitizer too.
TEST_CASE_METHOD(Workshop, "any order of calls, and shutting down, leaves only what was retained") {
    noise("a.png", 64, 64);
    noise("b.png", 64, 64);
    files.write("cut.png", "no image");
    const std::array requests{
        inspect_a, prepare_a, R"({"operation": "inspect", "path": "cut.png"})",
        R"({"operation": "analyzeTextures", "files": ["."]})",
        R"({"operation": "portable", "destinationDirectory": "tmp", "publication": "a.material",
            "resource": {"shader": "builtin:PBR", "parameters": {"NormalMap": "b.png"}}})"};
    Random random(7);
    std::set<std::string> retained;

    for (int round = 0; round < 8; ++round) {
        TestContext own;
        const auto& jobs = own.service<sconce_authoring>();
        std::array<sconce_job, 12> slots{};
        for (int step = 0; step < 300; ++step) {
            sconce_job& job = slots.at(random.below(slots.size()));
            const int action = random.below(5);
            uint32_t state = 0;
            if (job.id == 0) {
                Json request = parse(requests.at(random.below(requests.size())));
                request.set("baseDirectory", files.path());
                check(jobs.begin(jobs.self, request.dump().c_str(), &job));
            } else if (action == 0) {
                check(jobs.cancel(jobs.self, job));
            } else if (action == 1) {
                check(jobs.free(jobs.self, std::exchange(job, {})));
            } else {
                check(jobs.wait(jobs.self, job, step % 50 == 0 ? 250'000 : 0, &state));
            }

            if (std::string result; state == SCONCE_JOB_SUCCEEDED) {
                check(jobs.retain(jobs.self, job));
                check(jobs.result(jobs.self, job, append_to(result)));
                retained.insert(
                    std::filesystem::path(parse(result).at("directory").string()).filename());
            }
        }
        CHECK(own.take_codes().empty());
    }

    CHECK_FALSE(retained.empty());
    CHECK(names_in(files.path("tmp")) == std::vector(retained.begin(), retained.end()));
}

} // namespace
} // namespace sconce::test
