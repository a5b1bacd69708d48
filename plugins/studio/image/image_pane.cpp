#include "image/image_pane.hpp"

#include "ui/widgets.hpp"

#include <sconce/cpp/halves.hpp>

#include <fmt/core.h>

namespace sconce::studio {
namespace {

constexpr std::array view_names = {"Source", "Imported", "Normals", "Atlas"};
constexpr std::array lane_names = {"RGBA", "RGB", "R", "G", "B", "A"};
constexpr std::array backdrop_names = {"Checker", "Light", "Dark"};

bool holds(sconce_rect area, int64_t x, int64_t y) {
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

/// A frame's rectangle in a copy of its sheet, which `maxSize` may have made smaller.
sconce_rect area_in(const Bitmap& copy, const SheetLayout& layout, const TextureFrame& frame) {
    return frame.cutout.scaled({layout.width, layout.height}, {copy.width, copy.height}).area;
}

} // namespace

ImagePane::ImagePane(Session& session, const Asset& asset)
    : _session(session), _path(asset.path), _reference(asset.path),
      _is_atlas(asset.kind == "atlas") {
    if (_is_atlas) {
        _reference = "id:" + asset.id;
        _view = View::atlas;
    } else if (asset.is_part || asset.read_only) {
        _view = View::imported;
    } else {
        _meta = &session.documents().open(_path + ".meta");
    }
}

const TextureArtifact* ImagePane::shape() const {
    return _cooked.get() != nullptr ? &_cooked.get()->shape : nullptr;
}

const TextureFrame* ImagePane::frame() const {
    return shape() != nullptr && !_frame_name.empty() ? find_frame(shape()->layout, _frame_name)
                                                      : nullptr;
}

void ImagePane::choose_frame(std::string name) {
    _frame_name = std::move(name);
    _page.reset();
    _changed = true;
    _session.request_frame();
}

void ImagePane::follow() {
    // A sheet's JSON file, a map beside it and the rest of its atlas change with no new version.
    const std::string imported = std::to_string(_session.imports());
    const Asset* asset = _session.assets().find(_path);
    if (is_file()) {
        _changed |= _source.follow(
            _session.worker(), std::to_string(asset != nullptr ? asset->version : 0),
            [&] { return [path = _path](Context worker) { return decode_source(worker, path); }; });
        _changed |= _cooked.follow(
            _session.worker(), fmt::format("{} {}", imported, _meta->revision()), [&] {
                return [snapshot = ImageSnapshot{_path, _meta->text()}](Context worker) {
                    return cook_image(worker, snapshot);
                };
            });
    } else if (!_is_atlas) {
        _changed |= _cooked.follow(_session.worker(), imported, [&] {
            return [path = _reference](Context worker) { return load_image(worker, path); };
        });
    }

    const std::vector<View> offered = views();
    if (std::count(offered.begin(), offered.end(), _view) == 0) {
        _view = offered.front();
        _changed = true;
    }
    if (_view == View::atlas) {
        _changed |= _atlas.follow(_session.worker(), imported, [&] {
            return [path = _reference, whole = _is_atlas](Context worker) {
                return load_atlas(worker, path, whole);
            };
        });
    }
    prepare();
}

std::vector<ImagePane::View> ImagePane::views() const {
    if (!is_file()) {
        return {_is_atlas ? View::atlas : View::imported};
    }

    std::vector<View> offered{View::source, View::imported};
    if (shape() != nullptr && shape()->has_normals) {
        offered.push_back(View::normals);
    }
    if (const Json* atlas = written_setting(*_meta, "atlas");
        atlas != nullptr && atlas->dump() != R"("")") {
        offered.push_back(View::atlas);
    }
    return offered;
}

bool ImagePane::is_marked(const AtlasArtifact::Piece& piece) const {
    return frame() == nullptr ? !_is_atlas
                              : holds(area_in(_cooked.get()->imported, shape()->layout, *frame()),
                                      piece.area.x, piece.area.y);
}

void ImagePane::prepare() {
    if (!std::exchange(_changed, false)) {
        return;
    }

    _viewport.invalidate();
    _cut.reset();
    const bool normals = _view == View::normals;
    if (const TextureFrame* chosen = frame();
        chosen != nullptr && (normals || _view == View::imported)) {
        const CookedImage& cooked = *_cooked.get();
        _cut = cut_frame(normals ? cooked.normals : cooked.imported, cooked.shape.layout,
                         chosen->cutout, normals ? SCONCE_ROLE_NORMAL : cooked.shape.role);
    }

    if (const AtlasPages* atlas = _atlas.get();
        atlas != nullptr && _page.value_or(SIZE_MAX) >= atlas->pages.size()) {
        const auto marked = std::find_if(atlas->pieces.begin(), atlas->pieces.end(),
                                         [&](const auto& piece) { return is_marked(piece); });
        _page = marked != atlas->pieces.end() ? marked->page : 0;
    }
}

const Texels* ImagePane::shown() const {
    if (_view == View::source) {
        return _source.get();
    }
    if (_view == View::atlas) {
        const AtlasPages* atlas = _atlas.get();
        return atlas != nullptr && !atlas->pages.empty() ? &atlas->pages[_page.value_or(0)]
                                                         : nullptr;
    }
    if (_cut || _cooked.get() == nullptr) {
        return _cut ? &*_cut : nullptr;
    }
    return _view == View::normals ? &_cooked.get()->normals : &_cooked.get()->imported;
}

const std::string& ImagePane::fault() const {
    if (_view == View::atlas) {
        return _atlas.fault();
    }
    return _source.fault().empty() ? _cooked.fault() : _source.fault();
}

const TextureFrame* ImagePane::hovered_frame() const {
    if (!_viewport.hovered() || _cut || _view == View::atlas || shape() == nullptr) {
        return nullptr;
    }
    const auto [x, y] = *_viewport.hovered();
    for (const TextureFrame& each : shape()->layout.frames) {
        if (holds(area_in(*shown(), shape()->layout, each), x, y)) {
            return &each;
        }
    }
    return nullptr;
}

std::string ImagePane::readout() const {
    const Texels* image = shown();
    if (image == nullptr || !_viewport.hovered()) {
        return image != nullptr ? fmt::format("{} \u00d7 {}", image->width, image->height) : "";
    }

    const auto [x, y] = *_viewport.hovered();
    const size_t first = 4 * (size_t{y} * image->width + x);
    const bool floats = _view == View::imported && !_cut && !_cooked.get()->halves.empty();
    std::string text = fmt::format("{}, {} ", x, y);
    for (size_t lane = 0; lane < 4; ++lane) {
        uint16_t half = 0;
        if (floats) {
            std::memcpy(&half, &_cooked.get()->halves[2 * (first + lane)], sizeof half);
        }
        text += floats ? fmt::format("  {} {:.4g}", "RGBA"[lane], from_half(half))
                       : fmt::format("  {} {}", "RGBA"[lane], image -> pixels[first + lane]);
    }
    return text;
}

void ImagePane::choose_view() {
    const std::vector<View> offered = views();
    std::vector<const char*> names;
    int chosen = 0;
    for (const View view : offered) {
        chosen = view == _view ? static_cast<int>(names.size()) : chosen;
        names.push_back(view_names[static_cast<size_t>(view)]);
    }
    if (segments("image/view", names, chosen)) {
        _view = offered[chosen];
        _changed = true;
        _session.request_frame();
    }
}

void ImagePane::list_frames() {
    const std::vector<TextureFrame>& frames = shape()->layout.frames;
    const std::string current = frame() != nullptr ? _frame_name : "All frames";
    if (begin_dropdown("##frame", current)) {
        ImGuiListClipper clipper;
        for (clipper.Begin(static_cast<int>(frames.size()) + 1); clipper.Step();) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const std::string name = row > 0 ? frames[row - 1].name : "";
                const ImVec2 corner = ImGui::GetCursorScreenPos();
                ImGui::PushID(row);
                if (ImGui::Selectable("", name == _frame_name, 0, {px(160), 0})) {
                    choose_frame(name);
                }
                ImGui::PopID();
                name_item("image/frame/" + name);
                draw_elided(corner, px(160), row > 0 ? name : "All frames");
            }
        }
        ImGui::EndCombo();
    }
    name_item("image/frame", current);
}

void ImagePane::list_pages() {
    const auto count = static_cast<int>(_atlas.get()->pages.size());
    auto page = static_cast<int>(_page.value_or(0)) + 1;
    if (ImGui::SliderInt("##page", &page, 1, count, "Page %d", ImGuiSliderFlags_AlwaysClamp)) {
        _page = page - 1;
        _changed = true;
    }
    name_item("image/page", std::to_string(page));
}

void ImagePane::draw_display_bar() {
    ImGui::PushID("display");
    begin_toolbar();
    auto lanes = static_cast<int>(_display.lanes);
    segments("image/lanes", lane_names, lanes);
    _display.lanes = static_cast<Lanes>(lanes);

    toolbar_gap();
    const auto backdrop = static_cast<size_t>(_display.backdrop);
    if (icon_button("image/backdrop", {.icon = icon::adjust,
                                       .tip = fmt::format("Backdrop: {}", backdrop_names[backdrop]),
                                       .enabled = _display.lanes == Lanes::rgba})) {
        _display.backdrop = static_cast<Backdrop>((backdrop + 1) % backdrop_names.size());
    }
    ImGui::SameLine();
    _display.grid ^= icon_button(
        "image/grid", {.icon = icon::atlas, .tip = "Pixel grid, from 800%", .on = _display.grid});
    ImGui::SameLine();
    _marks ^= icon_button("image/marks",
                          {.icon = icon::crosshairs, .tip = "Pivot and frames", .on = _marks});

    align_right(ImGui::GetFrameHeight() + px(35));
    if (icon_button("image/fit", {.icon = icon::fit, .tip = "Fit", .shortcut = "F"})) {
        _viewport.fit();
    }
    ImGui::SameLine();
    if (icon_button("image/actual size", {.icon = "1:1",
                                          .tip = "One pixel of the screen for each texel",
                                          .shortcut = "1",
                                          .width = px(32)})) {
        _viewport.show_actual_size();
    }
    end_toolbar();
    ImGui::PopID();
}

void ImagePane::draw_marks() {
    if (_view == View::atlas) {
        for (const AtlasArtifact::Piece& piece : _atlas.get()->pieces) {
            const bool marked = is_marked(piece);
            const sconce_rect area{piece.x, piece.y, piece.area.width, piece.area.height};
            if (piece.page == _page) {
                _viewport.outline(area, marked ? color::accent : rgb(0xffffff, 70), marked);
            }
            if (piece.page == _page && marked && frame() != nullptr) {
                name_area("image/region", _viewport.to_screen(area.x, area.y),
                          _viewport.to_screen(area.x + area.width, area.y + area.height));
            }
        }
    } else if (shape() != nullptr && (_cut || shape()->layout.frames.empty())) {
        _viewport.mark_pivot(_cut ? frame()->pivot : shape()->layout.pivot);
    } else if (shape() != nullptr) {
        const SheetLayout& layout = shape()->layout;
        for (const TextureFrame& each : layout.frames) {
            _viewport.outline(area_in(*shown(), layout, each), rgb(0xffffff, 70), false);
        }
        if (frame() != nullptr) {
            _viewport.outline(area_in(*shown(), layout, *frame()), color::accent, true);
        }
    }
}

void ImagePane::draw_picture() {
    const Texels* image = shown();
    if (image != nullptr) {
        _viewport.draw(_session.context(), *image, _display);
        if (_marks) {
            draw_marks();
        }
        if (_viewport.clicked() && !_cut && _view != View::atlas) {
            choose_frame(hovered_frame() != nullptr && hovered_frame() != frame()
                             ? hovered_frame()->name
                             : "");
        }
    } else if (_view == View::atlas && _atlas.get() != nullptr) {
        empty_state(icon::atlas, "It is on no atlas page yet",
                    "Pages are packed when it is saved.");
    } else if (fault().empty()) {
        empty_state(icon::image, "Loading\u2026");
    }

    if (!fault().empty()) {
        ImGui::SetCursorScreenPos(ImGui::GetWindowPos());
        callout(icon::error, fault(), color::error);
        name_item("image/fault", fault());
    }
}

void ImagePane::draw_footer() {
    const float top = ImGui::GetCursorPosY();
    const std::string zoom = fmt::format("{:.0f}%", 100 * _viewport.scale());
    const float room = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(zoom.c_str()).x;
    const std::string text = readout();
    const TextureFrame* over = shown() != nullptr ? hovered_frame() : nullptr;
    draw_elided(ImGui::GetCursorScreenPos(), room - px(8),
                over != nullptr ? fmt::format("{}    #{}", text, over->name) : text,
                _viewport.hovered() ? color::text : color::dim);
    publish("image/readout", text);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + room);
    label(zoom, color::dim);
    name_item("image/zoom", zoom);

    if (is_file() && shape() != nullptr) {
        _surface.draw(_session, *_meta, _path, *shape());
    }
    const float height = ImGui::GetCursorPosY() + top - ImGui::GetStyle().ItemSpacing.y;
    if (std::exchange(_footer_height, height) != height) {
        _session.request_frame();
    }
}

void ImagePane::draw(float trailer_width, const std::function<void()>& trailer) {
    begin_toolbar();
    choose_view();
    const bool frames = shape() != nullptr && !shape()->layout.frames.empty();
    const bool pages =
        _view == View::atlas && _atlas.get() != nullptr && _atlas.get()->pages.size() > 1;
    ImGui::SameLine();
    const float room = ImGui::GetContentRegionAvail().x - trailer_width - px(6);
    ImGui::PushItemWidth(std::clamp(frames && pages ? room / 2 : room, px(40), px(150)));
    if (frames) {
        list_frames();
    }
    if (pages) {
        ImGui::SameLine();
        list_pages();
    }
    ImGui::PopItemWidth();
    align_right(trailer_width);
    trailer();
    end_toolbar();
    draw_display_bar();

    prepare();
    const float height = std::max(ImGui::GetContentRegionAvail().y - _footer_height, px(20));
    const ImVec2 below = ImGui::GetCursorScreenPos() + ImVec2(0, std::floor(height));
    ImGui::BeginChild("picture", {0, std::floor(height)}, false, no_scrolling);
    draw_picture();
    ImGui::EndChild();

    ImGui::SetCursorScreenPos(below);
    begin_body("footer", {0, std::max(_footer_height, 1.0F)}, no_scrolling);
    draw_footer();
    end_body();
}

} // namespace sconce::studio
