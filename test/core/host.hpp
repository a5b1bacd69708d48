#pragma once

#include "fixtures/greeting.h"
#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <thread>

namespace sconce::test {

/// A context for testing the core. Unlike `TestContext` it outlives its context, and it is deaf to
/// the build's own plugins.
class Host {
public:
    explicit Host(const ContextSetup& setup = {});
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { destroy(); }

    void destroy();

    [[nodiscard]] Context context() const { return _context; }
    /// What the fixture of that name provides, or null.
    [[nodiscard]] const test_greeting* service(const std::string& name) const;
    /// The names in the contributed greetings, with spaces between.
    [[nodiscard]] std::string greetings() const;
    /// The last that was found under that name, or null.
    [[nodiscard]] const sconce_plugin_info* plugin(std::string_view name) const;
    /// Those of `problems`, with spaces between. A cleared state is "-CODE".
    [[nodiscard]] std::string codes() const;

    std::vector<Problem> problems;
    std::vector<std::thread::id> threads; ///< On which each problem arrived.
    std::string trace;                    ///< "+name " as a fixture starts, "-name " as it stops.

private:
    static void receive(void* host, const sconce_diagnostic* diagnostic);

    sconce_context* _context = nullptr;
};

/// `relative` is a group of fixtures, or "<group>/<name>".
std::string fixture_path(const std::string& relative);

/// Writes `<folder>/plugin.json` for the good fixture `name`, and returns its path. `more` holds
/// further fields, and stands on line 5.
std::string write_manifest(const Scratch& scratch, const std::string& folder,
                           const std::string& name, const std::string& more = {});

} // namespace sconce::test
