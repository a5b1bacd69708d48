/// The `.material` format.
#pragma once

#include "material.hpp"
#include "texture_store.hpp"

#include <sconce/importers.h>

namespace sconce::materials {

/// A texture that fails is reported and left unset. Any other fault fails the material.
Material read_material(Context context, ShaderCache& shaders, const TextureStore& store,
                       std::string_view text, const Origin& origin);

/// A `.material` is its own artifact. `context` must outlive the table.
sconce_importer material_importer(Context& context);

} // namespace sconce::materials
