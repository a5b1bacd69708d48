#pragma once

#include "session/session.hpp"

namespace sconce::studio {

/// What the Inspector shows of one selection.
class Page {
public:
    virtual ~Page() = default;

    virtual void draw() = 0;
    /// Runs in each frame, and before the page goes: writes what a finished drag has come to.
    virtual void update() {}
};

std::unique_ptr<Page> make_asset_page(Session& session, const std::string& path);
std::unique_ptr<Page> make_material_page(Session& session, const Asset& asset);
std::unique_ptr<Page> make_node_page(Session& session, const std::string& scene);

} // namespace sconce::studio
