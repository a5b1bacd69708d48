#pragma once

#include "opaque_core.hpp"
#include "padding.hpp"
#include "page_layout.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>

#include <array>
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
/// that is huge, or has no pixels in memory, is a page by itself.
class Atlas {
public:
    explicit Atlas(Context context);

    /// Finds the texture a place if it has none. Its texels follow at `upload`.
    const Region& admit(sconce_texture texture);
    /// Of a texture that has been admitted. One that has been updated has none.
    const OpaqueCore& core_of(sconce_texture texture);
    void mark_updated(sconce_texture texture);
    /// The texture is gone, or has been replaced. Its place stays as it is until `reclaim`.
    void retire(sconce_texture texture);
    /// Only while no submitted sprite can refer to a retired texture.
    void reclaim();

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
    void write(sconce_texture texture, const Resident& resident) const;

    const sconce_gpu& _gpu;
    const sconce_device& _device;
    const sconce_texels& _texels;
    std::unordered_map<uint64_t, Resident> _residents;
    std::vector<Page> _pages;
    std::vector<uint32_t> _shared_pages;
    std::vector<uint32_t> _free_pages;
    std::set<uint64_t> _unwritten;
    /// A retired resident is kept under one of these, which are no texture's ids.
    std::vector<uint64_t> _retired;
    uint32_t _device_generation = 0;
};

} // namespace sconce::render2d
