#include "support/test_context.hpp"

#include <cstdio>
#include <stdexcept>
#include <utility>

namespace sconce::test {
namespace {

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<const char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const std::string& text : texts) {
        pointers.push_back(text.c_str());
    }
    pointers.push_back(nullptr);
    return pointers;
}

void keep(void* problems, const sconce_diagnostic* diagnostic) {
    static_cast<std::vector<Problem>*>(problems)->push_back(
        {.code = diagnostic->code,
         .message = diagnostic->message,
         .fix = diagnostic->fix,
         .origin = Origin::from(&diagnostic->origin),
         .severity = diagnostic->severity});
}

std::string listed(const std::vector<Problem>& problems) {
    std::string list;
    for (const Problem& problem : problems) {
        list += "  " + problem.code + ": " + problem.message + "\n";
    }
    return list;
}

} // namespace

sconce_context* create_context(const ContextSetup& setup, decltype(sconce_options::sink) sink,
                               void* sink_user) {
    const auto plugin_paths = pointers_to(setup.plugin_paths);
    const auto without = pointers_to(setup.without);
    const sconce_options options{.plugin_paths = plugin_paths.data(),
                                 .without = without.data(),
                                 .sink = sink,
                                 .sink_user = sink_user};
    return sconce_create(&options);
}

TestContext::TestContext(const ContextSetup& setup) {
    _context = create_context(setup, keep, &_problems);
}

TestContext::~TestContext() {
    sconce_destroy(_context);

    // These explain a test that failed before it could look at them.
    if (!_problems.empty()) {
        std::printf("Diagnostics that the test did not take:\n%s", listed(_problems).c_str());
    }
}

std::vector<Problem> TestContext::take() {
    return std::exchange(_problems, {});
}

std::string TestContext::take_codes() {
    std::string codes;
    for (const Problem& problem : take()) {
        codes += codes.empty() ? "" : " ";
        codes += (problem.severity == SCONCE_CLEARED ? "-" : "") + problem.code;
    }
    return codes;
}

Problem TestContext::take_one() {
    std::vector<Problem> problems = take();
    if (problems.size() != 1) {
        throw std::runtime_error("expected one diagnostic, and got:\n" + listed(problems));
    }
    return problems.front();
}

} // namespace sconce::test
