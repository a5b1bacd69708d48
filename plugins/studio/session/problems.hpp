/// What the Problems panel lists.
#pragma once

#include <sconce/cpp/error.hpp>

#include <map>
#include <vector>

namespace sconce::studio {

class Problems {
public:
    /// Takes what the context reports. A lasting state stands until it is cleared, and anything
    /// else until its file changes.
    void hear(const Problem& problem, const char* key);
    /// Sets all the problems that one source stands by, such as "import". None ends them.
    void replace(const std::string& source, std::vector<Problem> problems);
    /// Drops what was heard about a file with no key. The empty path stands for no file.
    void forget(std::string_view file);
    /// The same for every file.
    void forget_all();

    /// Each once, errors first, and then by file and line.
    [[nodiscard]] const std::vector<Problem>& list() const;
    [[nodiscard]] size_t errors() const;
    [[nodiscard]] size_t warnings() const { return list().size() - errors(); }
    /// Grows whenever the list changes.
    [[nodiscard]] uint64_t revision() const { return _revision; }

private:
    std::map<std::string, std::vector<Problem>> _by_source;
    std::map<std::string, Problem> _heard; ///< By what they say and where.
    uint64_t _revision = 0;
    mutable uint64_t _listed = 0;
    mutable std::vector<Problem> _list;
};

} // namespace sconce::studio
