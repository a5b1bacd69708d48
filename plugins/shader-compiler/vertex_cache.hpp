#pragma once

#include "back_end.hpp"

#include <array>
#include <deque>
#include <memory>
#include <mutex>

namespace sconce::shader_compiler {

/// Vertex stages that have passed every check, by their whole source. Most edits leave that source
/// as it was, and it is over half of the work of a compile. [any thread]
class VertexCache {
public:
    using Stage = std::array<EmittedStage, 2>; ///< By `SCONCE_API_`.

    /// Null where there is none.
    [[nodiscard]] std::shared_ptr<const Stage> find(const std::string& source) const;
    /// May drop the oldest.
    void add(std::string source, std::shared_ptr<const Stage> stage);

private:
    struct Entry {
        std::string source;
        std::shared_ptr<const Stage> stage;
    };

    mutable std::mutex _mutex;
    std::deque<Entry> _entries;
};

} // namespace sconce::shader_compiler
