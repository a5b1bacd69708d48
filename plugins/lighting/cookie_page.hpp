#pragma once

#include "light_selection.hpp"
#include "rules.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/texels.h>

namespace sconce::lighting {

/// A cookie's rectangle on the page. It is empty for a light with none.
struct CookiePlace {
    sconce_rect area{};
    bool nearest = false;
};

/// Gathers the cookies in view onto one image, since a shader has few samplers. Each is copied at
/// the mip levels that its lights show, and again only when something has changed.
class CookiePage : public Provider {
public:
    explicit CookiePage(Context context);

    /// Binds the page, and gives a place for each light. Not during a pass.
    std::span<const CookiePlace> bind(std::span<const SeenLight> lights,
                                      const sconce_open_view& view);
    /// Why the last call left out a cookie, if it did.
    [[nodiscard]] const Fault& fault() const { return _fault; }
    [[nodiscard]] Fault judge(sconce_texture cookie) const;

private:
    struct Entry {
        uint64_t texture = 0;
        uint32_t width = 0;
        uint32_t height = 0;
        uint32_t level = 0;
        uint32_t number = 0; ///< In the order of first use.
        bool nearest = false;
        bool bottom_up = false;
        int32_t x = 0;
        int32_t y = 0;

        bool operator==(const Entry&) const = default;
        [[nodiscard]] sconce_rect area() const;
    };

    /// Returns its entry's number, or `no_entry`.
    uint32_t add(const sconce_light2d& light, float zoom);
    /// Returns whether they fit.
    bool arrange(int32_t side);
    void draw(uint32_t side);
    void texture_changed(sconce_texture texture, uint32_t change, sconce_rect area);

    const sconce_gpu& _gpu;
    const sconce_texels& _texels;
    uint32_t _page_slot;
    uint32_t _picture_slot;
    uint32_t _block_slot;
    Owned<sconce_program> _program;
    Owned<sconce_image> _page;
    uint32_t _side = 0;
    uint32_t _device_generation = 0;
    sconce_texture_watcher _watcher;

    std::vector<Entry> _wanted;
    std::vector<Entry> _drawn;
    std::vector<uint32_t> _numbers; ///< For each light.
    std::vector<CookiePlace> _places;
    Fault _fault;
};

} // namespace sconce::lighting
