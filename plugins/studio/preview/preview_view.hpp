/// A private view of the real renderer, as an ImGui item.
#pragma once

#include "session/private_context.hpp"
#include "ui/theme.hpp"

#include <sconce/sconce.hpp>

namespace sconce::studio {

class Session;

class PreviewView {
public:
    /// `paint` begins and ends the view, which has `size`.
    using Painter = std::function<void(const View& view, ImVec2 size)>;

    explicit PreviewView(Session& session) : _session(session) {}

    /// Adds an item that can be dragged, and paints only if `key`, the size or any asset differs
    /// from the last time. Where nothing can draw, the item says so in place of the picture.
    /// The view has `density` pixels along each of the screen's, to smooth a mesh's edges.
    void draw(std::string_view name, ImVec2 size, const std::string& key, const Painter& paint,
              float density = 1);

private:
    Session& _session;
    std::optional<View> _view;
    std::string _key;
    std::string _fault;
};

/// Ends the view even if `submit` throws.
void with_camera(const View& view, const sconce_camera& camera,
                 const std::function<void()>& submit);

} // namespace sconce::studio
