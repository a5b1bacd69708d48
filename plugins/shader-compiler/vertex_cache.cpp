#include "vertex_cache.hpp"

namespace sconce::shader_compiler {
namespace {

/// An entry takes about 40 KB.
constexpr size_t max_entries = 64;

} // namespace

std::shared_ptr<const VertexCache::Stage> VertexCache::find(const std::string& source) const {
    const std::lock_guard lock(_mutex);
    for (const Entry& entry : _entries) {
        if (entry.source == source) {
            return entry.stage;
        }
    }
    return nullptr;
}

void VertexCache::add(std::string source, std::shared_ptr<const Stage> stage) {
    const std::lock_guard lock(_mutex);
    if (_entries.size() == max_entries) {
        _entries.pop_front();
    }
    _entries.push_back({std::move(source), std::move(stage)});
}

} // namespace sconce::shader_compiler
