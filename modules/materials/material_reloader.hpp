#pragma once

#include "material_service.hpp"

namespace sconce::materials {

/// Carries materials over a reload of their shader or of their own file.
class MaterialReloader : public Provider {
public:
    MaterialReloader(Context context, TextureStore& store, Shelf& shelf);

private:
    struct Prepared {
        std::shared_ptr<Shader> shader; ///< Null where a material's file is reloaded.
        std::vector<std::pair<sconce_material, Look>> looks;
    };

    void prepare(sconce_asset asset, const sconce_asset_info* given);
    void commit();
    void discard();

    [[nodiscard]] Prepared prepare_shader(const Shader& old, const sconce_asset_info& next) const;
    [[nodiscard]] Prepared prepare_file(sconce_material handle,
                                        const sconce_asset_info& next) const;
    void fit(const Material& material, Look& look) const;

    TextureStore& _store;
    Shelf& _shelf;
    Prepared _prepared;
    sconce_reloader _table;
};

} // namespace sconce::materials
