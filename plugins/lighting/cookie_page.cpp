#include "cookie_page.hpp"

#include "builtins.h"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/pixels.hpp>

#include <tuple>

namespace sconce::lighting {
namespace {

constexpr int32_t least_side = 256;
/// Every device has this. Cookies that would not fit all go down a mip level.
constexpr int32_t most_side = 2048;

constexpr uint32_t no_entry = UINT32_MAX;

bool has_cookie(const sconce_light2d& light) {
    return light.type == SCONCE_LIGHT2D_SPRITE && light.cookie.id != 0;
}

} // namespace

sconce_rect CookiePage::Entry::area() const {
    return {x, y, static_cast<int32_t>(level_side(width, level)),
            static_cast<int32_t>(level_side(height, level))};
}

CookiePage::CookiePage(Context context)
    : Provider(context), _gpu(context.require<sconce_gpu>()),
      _texels(context.require<sconce_texels>()), _page_slot(slot_of(_gpu, "sconce_cookies")),
      _picture_slot(slot_of(_gpu, "sconce_picture")), _block_slot(slot_of(_gpu, "SconceCookie")),
      _watcher{.self = this, .changed = method<&CookiePage::texture_changed>} {
    context.contribute(_watcher);
}

Fault CookiePage::judge(sconce_texture cookie) const {
    sconce_texel_info info;
    check(_texels.describe(_texels.self, cookie, &info));
    return judge_cookie(info.desc);
}

std::span<const CookiePlace> CookiePage::bind(std::span<const SeenLight> lights,
                                              const sconce_open_view& view) {
    if (std::exchange(_device_generation, view.device_generation) != view.device_generation) {
        _drawn.clear();
    }
    _fault = {};
    _wanted.clear();
    _places.assign(lights.size(), {});
    _numbers.clear();
    for (const SeenLight& seen : lights) {
        _numbers.push_back(has_cookie(*seen.light) ? add(*seen.light, view.zoom) : no_entry);
    }
    if (_wanted.empty()) {
        return _places;
    }

    // Tall ones first, which fills shelves well.
    std::sort(_wanted.begin(), _wanted.end(), [](const Entry& a, const Entry& b) {
        return std::tuple(b.area().height, a.number) < std::tuple(a.area().height, b.number);
    });
    int32_t side = least_side;
    while (!arrange(side)) {
        for (Entry& entry : _wanted) {
            entry.level += side == most_side ? 1 : 0;
        }
        side = std::min(2 * side, most_side);
    }
    std::sort(_wanted.begin(), _wanted.end(),
              [](const Entry& a, const Entry& b) { return a.number < b.number; });
    if (_wanted != _drawn) {
        draw(side);
    }

    for (size_t index = 0; index < lights.size(); ++index) {
        if (const uint32_t number = _numbers[index]; number != no_entry) {
            _places[index] = {_wanted[number].area(), _wanted[number].nearest};
        }
    }
    check(_gpu.bind_image(_gpu.self, _page_slot, _page, 0));
    return _places;
}

uint32_t CookiePage::add(const sconce_light2d& light, float zoom) {
    sconce_texel_info info;
    if (_texels.describe(_texels.self, light.cookie, &info) != SCONCE_OK) {
        return no_entry;
    }
    if (const Fault fault = judge_cookie(info.desc)) {
        _fault = fault;
        return no_entry;
    }

    // A host may draw into its own texture at any time.
    if (info.pixels == nullptr && !is_block_format(info.desc.format)) {
        _drawn.clear();
    }

    const bool nearest = info.desc.filter == SCONCE_FILTER_NEAREST;
    const uint32_t texels = std::min(info.desc.width, info.desc.height);
    const double pixels = std::max(2.0 * light.range * zoom, 1.0);
    uint32_t level = 0;
    while (!nearest && texels >> (level + 1) >= pixels) {
        ++level;
    }

    const auto known = std::find_if(_wanted.begin(), _wanted.end(), [&](const Entry& entry) {
        return entry.texture == light.cookie.id && entry.level == level;
    });
    const auto number = static_cast<uint32_t>(known - _wanted.begin());
    if (known == _wanted.end()) {
        _wanted.push_back({light.cookie.id, info.desc.width, info.desc.height, level, number,
                           nearest, (info.desc.flags & SCONCE_TEXTURE_BOTTOM_UP) != 0});
    }
    return number;
}

bool CookiePage::arrange(int32_t side) {
    int32_t x = 0;
    int32_t top = 0;
    int32_t bottom = 0;
    for (Entry& entry : _wanted) {
        const sconce_rect area = entry.area();
        if (x + area.width > side) {
            x = 0;
            top = bottom;
        }
        entry.x = x;
        entry.y = top;
        x += area.width;
        bottom = std::max(bottom, top + area.height);
        if (x > side || bottom > side) {
            return false;
        }
    }
    return true;
}

void CookiePage::draw(uint32_t side) {
    _drawn.clear();
    if (!_program) {
        _program = link_builtin(_gpu, sconce_embedded_builtins, "CookieCopy");
    }
    if (side > _side) {
        const sconce_image_desc desc{.format = SCONCE_FORMAT_RGBA8, .width = side, .height = side};
        _page = own(_gpu, _gpu.create_image, _gpu.destroy_image, &desc);
        _side = side;
    }

    for (const Entry& entry : _wanted) {
        sconce_image image{};
        check(_texels.image(_texels.self, {entry.texture}, &image));

        const ScopedPass pass(_gpu, {.target = _page, .viewport = entry.area()});
        const std::array block{static_cast<float>(entry.level), entry.bottom_up ? 1.0F : 0.0F};
        check(_gpu.bind_block(_gpu.self, _block_slot, block.data(), sizeof block));
        check(_gpu.bind_image(_gpu.self, _picture_slot, image, SCONCE_SAMPLE_MIPS));
        const sconce_draw copy{.blend = SCONCE_BLEND_NONE, .program = _program, .vertex_count = 3};
        check(_gpu.draw(_gpu.self, &copy));
    }
    _drawn = _wanted;
}

void CookiePage::texture_changed(sconce_texture texture, uint32_t /*change*/,
                                 sconce_rect /*area*/) {
    std::erase_if(_drawn, [&](const Entry& entry) { return entry.texture == texture.id; });
}

} // namespace sconce::lighting
