#include "effects.hpp"

#include <sconce/cpp/drawing.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

namespace sconce::view {

/// What an effect's passes may ask of it.
class Effects::Use : public Provider {
public:
    Use(const Effects& effects, const Effect& effect, CanvasShape shape, Canvases& canvases)
        : Provider(effects._context), _effects(effects), _effect(effect), _shape(shape),
          _canvases(canvases) {}

    sconce_effect_use table(sconce_image picture) {
        return {.size = sizeof(sconce_effect_use),
                .format = _shape.format,
                .picture = picture,
                .width = static_cast<uint32_t>(_shape.width),
                .height = static_cast<uint32_t>(_shape.height),
                .self = this,
                .value = method<&Use::value>,
                .canvas = method<&Use::canvas>};
    }

private:
    void value(const char* name, sconce_value* out) const {
        const auto parameter =
            _effects.parameter_named(_effect.material, required_text(name, "name"));
        if (!parameter || parameter->value.type != required(out, "out").type) {
            throw Failure(SCONCE_NOT_FOUND);
        }

        *out = parameter->value;
        for (const sconce_named_value& given :
             std::span(_effects._values).subspan(_effect.first_value, _effect.value_count)) {
            *out = std::string_view(given.name) == name ? given.value : *out;
        }
    }

    void canvas(uint32_t width, uint32_t height, sconce_image* out) {
        required(out, "out") = _canvases.get(
            {static_cast<int32_t>(width), static_cast<int32_t>(height), _shape.format}, _number++);
    }

    const Effects& _effects;
    const Effect& _effect;
    CanvasShape _shape;
    Canvases& _canvases;
    uint32_t _number = Canvases::first_pass_number;
};

Effects::Effects(Context context)
    : _context(context), _gpu(context.require<sconce_gpu>()),
      _materials(context.require<sconce_materials>()),
      _picture_slot(slot_of(_gpu, "sconce_picture")) {}

void Effects::add(sconce_material material, std::span<const sconce_named_value> values) {
    sconce_material_info info;
    check(_materials.describe(_materials.self, material, "post", nullptr, &info));

    Effect effect{hold(_materials, material), _values.size(), values.size()};
    bool needs_hdr = false;
    for (size_t need = 0; need < effect.passes.size() && info.needs[need] != nullptr; ++need) {
        if (std::string_view(info.needs[need]) == "hdr") {
            needs_hdr = true;
        } else {
            effect.passes[need] = pass_named(info.needs[need]);
        }
    }
    for (const sconce_named_value& value : values) {
        _values.push_back(checked(material, value));
    }

    _effects.push_back(std::move(effect));
    _keep_opaque = _keep_opaque && info.hides != 0;
    _need_hdr = _need_hdr || needs_hdr;
}

sconce_effect_pass Effects::pass_named(std::string_view name) const {
    sconce_effect_pass found{};
    _context.each<sconce_effect_pass>([&](const sconce_effect_pass& pass) {
        found = pass.name != nullptr && pass.name == name ? pass : found;
    });
    if (found.run == nullptr) {
        fail({.code = "GPU024",
              .message = fmt::format("an effect needs '{}', which no loaded plugin offers", name),
              .status = SCONCE_UNSUPPORTED});
    }
    return found;
}

std::optional<sconce_parameter> Effects::parameter_named(sconce_material material,
                                                         std::string_view name) const {
    sconce_parameter parameter;
    for (uint32_t index = 0;
         _materials.parameter(_materials.self, material, index, &parameter) == SCONCE_OK; ++index) {
        if (name == parameter.name) {
            return parameter;
        }
    }
    return std::nullopt;
}

sconce_named_value Effects::checked(sconce_material material,
                                    const sconce_named_value& given) const {
    const std::string_view name = required_text(given.name, "name");
    const auto parameter = parameter_named(material, name);
    if (!parameter) {
        fail({.code = "GPU023",
              .message = fmt::format("the effect has no parameter '{}'", name),
              .status = SCONCE_NOT_FOUND});
    }
    if (const std::string fault = value_fault(given.value, parameter->value.type); !fault.empty()) {
        fail({.code = "GPU023",
              .message = fmt::format("the effect's value of '{}' {}", name, fault)});
    }
    return {given.value, parameter->name};
}

void Effects::clear() {
    _effects.clear();
    _values.clear();
    _keep_opaque = true;
    _need_hdr = false;
}

sconce_status Effects::apply(Picture& picture, Canvases& canvases, Copier& copier) const {
    if (_effects.empty()) {
        return SCONCE_OK;
    }

    // Each effect reads an image of the area alone, so none can see another camera's pixels.
    const sconce_rect area = picture.area;
    const sconce_rect whole{0, 0, area.width, area.height};
    const CanvasShape shape{area.width, area.height, picture.shape.format};
    const bool moves = picture.movable && shape == picture.shape;
    sconce_image current = moves ? picture.image : canvases.get(shape, 1);
    if (!moves) {
        copier.draw({picture.image, current, whole, -area.x, -area.y});
    }

    sconce_status result = SCONCE_OK;
    uint32_t spare = moves && current.id == canvases.get(shape, 0).id ? 1 : 0;
    for (const Effect& effect : _effects) {
        const bool goes_home = !moves && &effect == &_effects.back();
        const sconce_pass to{.target = goes_home ? picture.image : canvases.get(shape, spare),
                             .viewport = goes_home ? area : whole};
        const sconce_status status =
            _context.guard([&] { draw(effect, current, shape, to, canvases); });

        if (status == SCONCE_OK) {
            current = to.target;
            spare = 1 - spare;
            continue;
        }
        result = status;
        if (goes_home) {
            copier.draw({current, picture.image, area, area.x, area.y});
        }
    }
    picture.image = moves ? current : picture.image;
    return result;
}

void Effects::draw(const Effect& effect, sconce_image from, CanvasShape shape,
                   const sconce_pass& to, Canvases& canvases) const {
    Use use(*this, effect, shape, canvases);
    const sconce_effect_use table = use.table(from);
    for (const sconce_effect_pass& needed : effect.passes) {
        if (needed.run != nullptr) {
            check(needed.run(needed.self, &table));
        }
    }

    const ScopedPass pass(_gpu, to);
    sconce_draw draw{.vertex_count = 3};
    check(_materials.bind(_materials.self, effect.material, _values.data() + effect.first_value,
                          effect.value_count, &draw));
    check(_gpu.bind_image(_gpu.self, _picture_slot, from, 0));

    draw.blend = SCONCE_BLEND_NONE;
    check(_gpu.draw(_gpu.self, &draw));
}

} // namespace sconce::view
