/// The `.material` format.
#pragma once

#include "material.hpp"

#include <sconce/importers.h>

namespace sconce::materials {

/// A texture that fails is reported and left unset, and an entry that fits no parameter is warned
/// of and left inactive. Any other fault fails the material, and so does a value of the wrong
/// shape that is new since `last_good`.
Look read_material(Context context, ShaderCache& shaders, TextureStore& store,
                   std::string_view text, const Origin& origin, const Recipe* last_good = nullptr);

/// The same recipe over another version of its shader. A value that does not fit goes inactive.
Look carry_over(Context context, TextureStore& store, Recipe recipe,
                std::shared_ptr<Shader> shader);

/// A `.material` is its own artifact. `context` must outlive the table.
sconce_importer material_importer(Context& context);

} // namespace sconce::materials
