#include "material_reloader.hpp"

#include "material_file.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::materials {

MaterialReloader::MaterialReloader(Context context, TextureStore& store, Shelf& shelf)
    : Provider(context), _store(store), _shelf(shelf),
      _table{.self = this,
             .prepare = method<&MaterialReloader::prepare>,
             .commit = method<&MaterialReloader::commit>,
             .discard = method<&MaterialReloader::discard>} {
    context.contribute(_table);
}

void MaterialReloader::prepare(sconce_asset asset, const sconce_asset_info* given) {
    const sconce_asset_info next = read_sized(given, "next");
    if (const std::shared_ptr<Shader> shader = _shelf.shaders.find(asset)) {
        _prepared = prepare_shader(*shader, next);
    } else if (const auto loaded = _shelf.by_asset.find(asset.id);
               loaded != _shelf.by_asset.end()) {
        _prepared = prepare_file(loaded->second, next);
    }
}

MaterialReloader::Prepared MaterialReloader::prepare_shader(const Shader& old,
                                                            const sconce_asset_info& next) const {
    Prepared prepared{.shader = std::make_shared<Shader>(context(), _store, old.source(), next)};
    for (const std::string& variant : old.source()->variants) {
        if (!prepared.shader->has_variant(variant)) {
            fail({.code = "SHD025",
                  .message =
                      fmt::format("the variant '{}' is gone, and a material uses it", variant),
                  .fix = "Declare it again, or take it out of the materials that use it.",
                  .origin = {.file = next.name}});
        }
    }

    _shelf.materials.each([&](sconce_material handle, const Material& material) {
        if (&material.look.layout.shader() == &old) {
            Look look = carry_over(context(), _store, material.look.recipe, prepared.shader);
            fit(material, look);
            prepared.looks.emplace_back(handle, std::move(look));
        }
    });
    return prepared;
}

MaterialReloader::Prepared MaterialReloader::prepare_file(sconce_material handle,
                                                          const sconce_asset_info& next) const {
    Look look = read_material(context(), _shelf.shaders, _store, contents_as_text(next),
                              {.file = next.name}, &_shelf.materials[handle].look.recipe);
    try {
        fit(_shelf.materials[handle], look);
    } catch (...) {
        await_change(context(), look.layout.shader().source()->asset, look.recipe.origin);
        throw;
    }

    Prepared prepared;
    prepared.looks.emplace_back(handle, std::move(look));
    return prepared;
}

/// Fails unless `look` can do all that the material's present one does.
void MaterialReloader::fit(const Material& material, Look& look) const {
    Shader& shader = look.layout.shader();
    for (const std::string& domain : material.domains) {
        if (!shader.has_domain(domain)) {
            refuse_domain(shader, domain, look.recipe.origin);
        }
    }
    apply_given(context(), _store, material.given, look.layout);
    if (material.look.layout.shader().in_use()) {
        shader.link();
    }
}

void MaterialReloader::commit() {
    Prepared prepared = std::exchange(_prepared, {});
    if (prepared.shader) {
        _shelf.shaders.replace(prepared.shader);
    }
    for (auto& [handle, look] : prepared.looks) {
        // A reloader that commits earlier may have released it.
        if (Material* material = _shelf.materials.find(handle)) {
            material->look = std::move(look);
        }
    }
    _shelf.revision += prepared.looks.empty() ? 0 : 1;
}

void MaterialReloader::discard() {
    _prepared = {};
}

} // namespace sconce::materials
