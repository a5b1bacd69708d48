/// A prepared material with small copies of its maps, which is quick to show.
#pragma once

#include "image/cooked_image.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/materials.h>

namespace sconce::studio::wizard {

struct SmallMaterial {
    Json resource;                           ///< With null for each texture.
    std::map<std::string, CookedImage> maps; ///< By parameter.

    /// `made` is a job's result. It is for a worker's context.
    static SmallMaterial of(Context context, const Json& made);

    /// It reads no file.
    [[nodiscard]] Owned<sconce_material> create(Context context) const;
};

} // namespace sconce::studio::wizard
