/// An image's role, pivot and channels, under its pixels.
#pragma once

#include "image/cooked_image.hpp"
#include "session/documents.hpp"

namespace sconce::studio {

/// A setting as a .meta has it, or null.
const Json* written_setting(const Document& meta, std::string_view key);
/// The reference that a channel's setting names. Empty where it is absent, off or no reference.
std::string named_map(const Document& meta, std::string_view channel);

class SurfaceBar {
public:
    /// Wraps within the present window.
    void draw(Session& session, Document& meta, const std::string& path,
              const TextureArtifact& shape);

private:
    void edit_pivot(Document& meta, const TextureArtifact& shape);

    std::optional<Pivot> _pivot; ///< While it is being dragged.
};

} // namespace sconce::studio
