#pragma once

#include "opaque_core.hpp"
#include "padding.hpp"
#include "page_layout.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>

#include <array>
#include <deque>
#include <set>
#include <unordered_map>

namespace sconce::render2d {

/// Where a texture can be sampled.
struct Region {
    uint32_t page = 0;
    std::array<float, 4> area{}; ///< In texels, from the picture's top left. May run upward.
    uint32_t top_level = 0;
    bool nearest = false;
    bool repeats = false;
};

/// What a draw binds.
struct PageImage {
    sconce_image image{};
    uint32_t width = 1;
    uint32_t height = 1;
    bool shared = false;
    bool repeats = false;
    bool encoded = false;  ///< Holds sRGB that sampling does not decode.
    bool straight = false; ///< Holds colour that is not premultiplied.
};

/// Gathers textures onto shared pages, so that sprites with different ones share a draw. A texture
/// that is huge, has no pixels in memory, or has mip levels of its own making, is a page by itself.
class Atlas {
public:
    explicit Atlas(Context context);

    /// Finds the texture a place if it has none. Its texels follow at `upload`.
    const Region& admit(sconce_texture texture);
    /// Of a texture that has been admitted. One that has been updated has none.
    const OpaqueCore& core_of(sconce_texture texture);
    void mark_updated(sconce_texture texture, sconce_rect area);
    /// The texture is gone, or has been replaced. Its place stays as it is for `last_pass` and
    /// earlier ones.
    void retire(sconce_texture texture, uint64_t last_pass);
    void reclaim(uint64_t oldest_open_pass);

    void upload(uint32_t device_generation);

    [[nodiscard]] const PageImage& page(uint32_t index) const { return _pages[index].image; }

private:
    struct Resident {
        sconce_texel_info texels;
        Region region;
        Padding padding;
        sconce_rect block{};
        std::optional<OpaqueCore> core;
        bool retired = false;
    };

    struct Page {
        PageImage image;
        uint32_t format = 0;
        PageLayout layout{}; ///< Of a shared page.
        Owned<sconce_image> owned;
    };

    void place_on_shared_page(Resident& resident, int32_t max_side);
    void place_alone(sconce_texture texture, Resident& resident);
    uint32_t add_page(Page page);
    /// Returns whether the page got a new, empty image.
    bool fit_image(Page& page) const;
    void write(sconce_texture texture, const Resident& resident, sconce_rect part) const;

    const sconce_gpu& _gpu;
    const sconce_device& _device;
    const sconce_texels& _texels;
    std::unordered_map<uint64_t, Resident> _residents;
    std::vector<Page> _pages;
    std::vector<uint32_t> _shared_pages;
    std::vector<uint32_t> _free_pages;
    /// What of each resident's block is out of date.
    std::map<uint64_t, sconce_rect> _unwritten;
    /// A retired resident is kept under a count, which is no texture's id; here with its last pass.
    std::deque<std::pair<uint64_t, uint64_t>> _retired;
    uint64_t _retirements = 0;
    uint32_t _device_generation = 0;
};

} // namespace sconce::render2d
