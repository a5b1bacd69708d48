/// An image's pixels: as its file has them, as they are imported, and on their atlas page.
#pragma once

#include "image/image_viewport.hpp"
#include "image/surface_bar.hpp"
#include "preview/regenerated.hpp"
#include "session/session.hpp"

namespace sconce::studio {

class ImagePane {
public:
    ImagePane(Session& session, const Asset& asset);

    /// Takes what the workers have made. Call it before `draw`.
    void follow();
    /// Fills the present window. `trailer` adds an item, of `trailer_width`, to the toolbar's end.
    void draw(float trailer_width, const std::function<void()>& trailer);
    /// An empty name is the whole sheet.
    void choose_frame(std::string name);

    /// Null until it has been imported.
    [[nodiscard]] const TextureArtifact* shape() const;
    /// Null for the whole sheet.
    [[nodiscard]] const TextureFrame* frame() const;
    /// Whether it is a file with settings, and not a model's image, a built-in or an atlas.
    [[nodiscard]] bool is_file() const { return _meta != nullptr; }

private:
    enum class View : uint8_t { source, imported, normals, atlas };

    /// Null while there is nothing to show.
    [[nodiscard]] const Texels* shown() const;
    [[nodiscard]] std::vector<View> views() const;
    [[nodiscard]] const std::string& fault() const;
    [[nodiscard]] bool is_marked(const AtlasArtifact::Piece& piece) const;
    [[nodiscard]] const TextureFrame* hovered_frame() const;
    [[nodiscard]] std::string readout() const;
    void prepare();

    void choose_view();
    void list_frames();
    void list_pages();
    void draw_display_bar();
    void draw_picture();
    void draw_marks();
    void draw_footer();

    Session& _session;
    std::string _path;
    std::string _reference;
    bool _is_atlas;
    Document* _meta = nullptr;

    Regenerated<Texels> _source;
    Regenerated<CookedImage> _cooked;
    Regenerated<AtlasPages> _atlas;

    View _view = View::source;
    std::string _frame_name;
    std::optional<size_t> _page;
    std::optional<Texels> _cut; ///< The chosen frame on its canvas.
    bool _changed = true;
    Display _display;
    bool _marks = true;
    ImageViewport _viewport;
    SurfaceBar _surface;
    float _footer_height = 0;
};

} // namespace sconce::studio
