#pragma once

#include <sconce/cpp/context.hpp>

#include <map>
#include <set>
#include <tuple>

namespace sconce::scene {

/// The errors that a scene's files have, so that a reload can tell a new one from an old one.
class FaultLog {
public:
    explicit FaultLog(Context context) : _context(context) {}

    /// Reports a problem once for its place in a file, however often that is instanced.
    void report(const Problem& problem);
    /// Counts a failure that someone else has reported.
    void note(const std::string& description);
    /// Takes the other's errors as its own, without reporting them.
    void know_of(const FaultLog& other);

    /// Describes an error that this has more often than `old`, or gives null. Places are not
    /// compared, since an edit moves them.
    [[nodiscard]] const std::string* first_new(const FaultLog& old) const;

private:
    Context _context;
    std::set<std::tuple<std::string, uint32_t, uint32_t, std::string>> _reported;
    std::map<std::string, size_t> _counts;
};

} // namespace sconce::scene
