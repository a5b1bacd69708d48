#pragma once

#include <sconce/cpp/context.hpp>

#include <string>
#include <vector>

namespace sconce::test {

struct ContextSetup {
    std::vector<std::string> plugin_paths;
    std::vector<std::string> without;
};

sconce_context* create_context(const ContextSetup& setup, decltype(sconce_options::sink) sink,
                               void* sink_user);

/// A context of this build's plugins that keeps its diagnostics.
class TestContext {
public:
    explicit TestContext(const ContextSetup& setup = {});
    TestContext(const TestContext&) = delete;
    TestContext& operator=(const TestContext&) = delete;
    ~TestContext();

    [[nodiscard]] Context context() const { return _context; }

    template <class Table>
    [[nodiscard]] const Table& service() const {
        return context().require<Table>();
    }

    /// All that was reported since the last call.
    std::vector<Problem> take();
    /// Their codes, with spaces between. A cleared state is "-CODE".
    std::string take_codes();
    /// The one diagnostic that was reported. Throws, with all that there were, otherwise.
    Problem take_one();

private:
    std::vector<Problem> _problems;
    sconce_context* _context = nullptr;
};

} // namespace sconce::test
