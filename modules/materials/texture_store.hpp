#pragma once

#include "texture.hpp"

#include <sconce/cpp/context.hpp>

namespace sconce::materials {

/// By channel.
using Maps = std::map<std::string, Owned<sconce_texture>, std::less<>>;

/// As `sconce_assets::await_change`.
void await_change(Context context, sconce_asset asset, const Origin& origin);

/// Keeps textures for as long as they are held, with their frames and channels.
class TextureStore {
public:
    explicit TextureStore(Context context) : _context(context) {}

    Texture& operator[](sconce_texture texture) const { return _pool[texture]; }

    /// The caller has the one hold.
    sconce_texture add(Texture texture);
    /// The texture that was made from an asset, or null.
    [[nodiscard]] sconce_texture find(sconce_asset asset) const;

    /// The same for an atlas, which lasts as long as a texture uses it.
    [[nodiscard]] std::shared_ptr<SharedAtlas> find_atlas(sconce_asset asset) const;
    void add_atlas(const std::shared_ptr<SharedAtlas>& atlas);
    [[nodiscard]] std::vector<sconce_texture> members_of(const SharedAtlas& atlas) const;

    /// A frame's sheet, or else the texture itself.
    [[nodiscard]] sconce_texture sheet_of(sconce_texture texture) const;

    void retain(sconce_texture texture);
    void release(sconce_texture texture);
    uint64_t pin();
    void unpin(uint64_t pin);
    [[nodiscard]] bool is_pinned() const { return !_pins.empty(); }

    void note_drawn() { _has_drawn = true; }
    /// Whether any texture has been drawn, so that there is a device.
    [[nodiscard]] bool has_drawn() const { return _has_drawn; }

    /// Says that some of a sheet's pixels have been changed in place.
    void refresh(sconce_texture sheet, sconce_rect area);
    /// Gives a sheet and its frames the texels of `next`. A frame that `next` lacks is left clear.
    void replace(sconce_texture sheet, Texture next);
    /// Has the file at `origin` reloaded when the texture's own changes, as it was of no use there.
    void await_change(sconce_texture texture, const Origin& origin) const;

    /// Takes no hold. `area` is within `texture`, which may itself be a frame.
    sconce_texture frame(sconce_texture texture, sconce_rect area);
    /// Takes no hold. `part` is one of the sheet's frames, or has no name. `inner` is as in
    /// `Texture`.
    sconce_texture frame(sconce_texture sheet, const TextureFrame& part, sconce_rect inner = {});

    void set_channel(sconce_texture texture, std::string_view channel, sconce_texture map);
    /// Makes these the texture's channels, apart from those that `set_channel` has decided.
    void set_file_channels(sconce_texture texture, const Maps& maps);
    /// As `sconce_texels::channel`.
    sconce_texture channel(sconce_texture texture, std::string_view channel, sconce_texture map);

    /// Tells the watchers, of the texture and of its frames.
    void announce(sconce_texture texture, uint32_t change, sconce_rect area = {}) const;

private:
    [[nodiscard]] bool holds_through_channels(sconce_texture from, sconce_texture sheet) const;
    sconce_texture map_of(const Texture& owner, std::string_view channel);
    sconce_texture partner(Texture& part, sconce_texture map);
    void link(sconce_texture texture, std::string_view channel, sconce_texture map);
    void drop_hold(sconce_texture texture);
    void destroy(sconce_texture texture);

    Context _context;
    Pool<sconce_texture, Texture> _pool{"texture"};
    std::map<uint64_t, sconce_texture> _by_asset;
    std::map<uint64_t, std::weak_ptr<SharedAtlas>> _atlases;
    bool _has_drawn = false;
    uint64_t _last_pin = 0;
    std::vector<uint64_t> _pins; ///< The oldest first.
    /// Each with the last pin that was put in before it went.
    std::vector<std::pair<uint64_t, std::unique_ptr<Texture>>> _pinned;
};

} // namespace sconce::materials
