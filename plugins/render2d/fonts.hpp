#pragma once

#include "text_layout.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>

#include <optional>
#include <unordered_set>

namespace sconce::render2d {

struct LoadedFont {
    /// Where a glyph's shape was last copied to, and in which pass.
    struct Copy {
        uint64_t pass = 0;
        uint32_t first_word = 0;
    };

    sconce_font handle{};
    uint64_t serial = 0; ///< No other font has it, nor another version of this one.
    std::string name;
    std::optional<FontArtifact> artifact; ///< Empty where it is damaged.
    std::vector<Copy> copies;             ///< By glyph.
    std::unordered_set<uint32_t> reported_missing;
    bool reported_unshaped = false;
};

/// What drawing knows of fonts. Their bytes stay with the `assets` service, as do the holds.
class Fonts : public Provider {
public:
    explicit Fonts(Context context);

    sconce_font load(const char* reference, const sconce_origin* origin);
    void release(sconce_font font) const;

    /// Fails for a stale handle, and for damage, which is reported only the first time. The result
    /// has an artifact, and is good until a reload or the font's last release.
    LoadedFont& operator[](sconce_font font);

    /// Reports what a layout cannot show, unless that has been reported for the font before.
    void report_faults(LoadedFont& font, const TextLayout& layout,
                       const sconce_origin* origin) const;

private:
    void prepare(sconce_asset asset, const sconce_asset_info* next);
    void commit();
    void discard();

    const sconce_assets& _assets;
    SideTable<sconce_font, LoadedFont> _fonts;
    uint64_t _last_serial = 0;
    sconce_font _reloading{};
    sconce_reloader _reloader;
};

} // namespace sconce::render2d
