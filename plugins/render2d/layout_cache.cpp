#include "layout_cache.hpp"

namespace sconce::render2d {
namespace {

constexpr size_t bytes_always_kept = size_t{2} << 20;
constexpr uint64_t passes_kept = 16;

} // namespace

size_t LayoutCache::Hash::operator()(const Key& key) const noexcept {
    const size_t rest = static_cast<size_t>(key.font) * 4 + key.align;
    return (std::hash<std::string_view>()(key.text) * 31 + std::hash<float>()(key.wrap)) * 31 +
           rest;
}

size_t LayoutCache::Entry::bytes() const {
    return sizeof(Key) + sizeof(Entry) + text.size() + layout.glyphs.size() * sizeof(LaidGlyph);
}

LayoutCache::Key LayoutCache::key_of(const LoadedFont& font, const sconce_text& text) {
    const float scale = scale_of(font.artifact->header, text);
    return {font.serial, content_of(text), scale > 0 ? text.wrap / scale : 0, text.align};
}

const TextLayout& LayoutCache::obtain(const LoadedFont& font, const sconce_text& text) {
    Key key = key_of(font, text);
    auto found = _entries.find(key);
    if (found == _entries.end()) {
        lay_out(*font.artifact, key.text, key.wrap, key.align, _scratch);
        Entry entry{{key.text.begin(), key.text.end()}, _scratch};
        key.text = {entry.text.data(), entry.text.size()};
        _bytes += entry.bytes();
        found = _entries.emplace(key, std::move(entry)).first;
    }
    found->second.last_pass = _pass;
    return found->second.layout;
}

const TextLayout& LayoutCache::peek(const LoadedFont& font, const sconce_text& text) {
    const Key key = key_of(font, text);
    if (const auto found = _entries.find(key); found != _entries.end()) {
        return found->second.layout;
    }
    lay_out(*font.artifact, key.text, key.wrap, key.align, _scratch);
    return _scratch;
}

void LayoutCache::end_pass() {
    ++_pass;
    if (_bytes <= std::max(bytes_always_kept, 2 * _bytes_after_sweep)) {
        return;
    }

    std::erase_if(_entries, [this](const auto& item) {
        const bool unused = item.second.last_pass + passes_kept < _pass;
        _bytes -= unused ? item.second.bytes() : 0;
        return unused;
    });
    _bytes_after_sweep = _bytes;
}

} // namespace sconce::render2d
