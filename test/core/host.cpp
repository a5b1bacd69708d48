#include "host.hpp"

#include <sconce/cpp/json.hpp>

#include <fmt/core.h>

#include <utility>

namespace sconce::test {
namespace {

void append_word(std::string& words, std::string_view word) {
    words.append(words.empty() ? "" : " ").append(word);
}

} // namespace

Host::Host(const ContextSetup& setup) {
    _context = create_context(setup, receive, this);
}

void Host::destroy() {
    sconce_destroy(std::exchange(_context, nullptr));
}

void Host::receive(void* host, const sconce_diagnostic* diagnostic) {
    auto& self = *static_cast<Host*>(host);
    const Origin origin = Origin::from(&diagnostic->origin);
    if (std::string_view(diagnostic->code) == "TRACE") {
        self.trace += std::string(diagnostic->message) + " ";
    } else if (origin.file.find("/lib/sconce/plugins") == std::string::npos) {
        self.problems.push_back({.code = diagnostic->code,
                                 .message = diagnostic->message,
                                 .fix = diagnostic->fix,
                                 .origin = origin,
                                 .severity = diagnostic->severity});
        self.threads.push_back(std::this_thread::get_id());
    }
}

const test_greeting* Host::service(const std::string& name) const {
    const std::string service = "test." + name;
    return static_cast<const test_greeting*>(
        sconce_find(_context, {service.c_str(), 1, sizeof(test_greeting)}));
}

std::string Host::greetings() const {
    std::string names;
    context().each<test_greeting>(
        [&](const test_greeting& greeting) { append_word(names, greeting.name); });
    return names;
}

const sconce_plugin_info* Host::plugin(std::string_view name) const {
    const sconce_plugin_info* found = nullptr;
    for (size_t index = 0; const auto* info = sconce_plugin_at(_context, index); ++index) {
        found = info->name == name ? info : found;
    }
    return found;
}

std::string Host::codes() const {
    std::string codes;
    for (const Problem& problem : problems) {
        append_word(codes, (problem.severity == SCONCE_CLEARED ? "-" : "") + problem.code);
    }
    return codes;
}

std::string fixture_path(const std::string& relative) {
    return build_path("test/fixtures/" + relative);
}

std::string write_manifest(const Scratch& scratch, const std::string& folder,
                           const std::string& name, const std::string& more) {
    const Json library = fixture_path("good/" + name + "/" + name);
    return scratch.write(folder + "/plugin.json", fmt::format(R"({{
        "name": "{0}", "version": "0.1.0",
        "library": {1},
        "provides": ["test.{0}@1"],
        {2}}})",
                                                              name, library.dump(), more));
}

} // namespace sconce::test
