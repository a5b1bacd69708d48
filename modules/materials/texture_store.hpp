#pragma once

#include "texture.hpp"

#include <sconce/cpp/context.hpp>

namespace sconce::materials {

/// Keeps textures for as long as they are held, with their frames and channels.
class TextureStore {
public:
    explicit TextureStore(Context context) : _context(context) {}

    Texture& operator[](sconce_texture texture) const { return _pool[texture]; }

    /// The caller has the one hold.
    sconce_texture add(Texture texture);
    /// The texture that was made from an asset, or null.
    [[nodiscard]] sconce_texture find(sconce_asset asset) const;

    void retain(sconce_texture texture);
    void release(sconce_texture texture);
    void pin() { ++_pins; }
    void unpin();

    /// Takes no hold. `area` is within `texture`, which may itself be a frame.
    sconce_texture frame(sconce_texture texture, sconce_rect area, const std::string& name = {});

    void set_channel(sconce_texture texture, std::string_view channel, sconce_texture map);
    /// As `sconce_texels::channel`.
    sconce_texture channel(sconce_texture texture, std::string_view channel, sconce_texture map);

    /// Tells the watchers, of the texture and of its frames.
    void announce(sconce_texture texture, uint32_t change) const;

private:
    [[nodiscard]] sconce_texture sheet_of(sconce_texture texture) const;
    [[nodiscard]] bool holds_through_channels(sconce_texture from, sconce_texture sheet) const;
    sconce_texture partner(const Texture& part, sconce_texture map);
    void destroy(sconce_texture texture);

    Context _context;
    Pool<sconce_texture, Texture> _pool{"texture"};
    std::map<uint64_t, sconce_texture> _by_asset;
    size_t _pins = 0;
    std::vector<std::unique_ptr<Texture>> _pinned;
};

} // namespace sconce::materials
