/// The artifacts of one model: its merged mesh, and the bundles of its sub-assets.
#pragma once

#include "mesh_builder.hpp"
#include "part_names.hpp"
#include "settings.hpp"

#include <sconce/cpp/captures.hpp>

namespace sconce::model_import {

class Cook {
public:
    /// Without `geometry`, only materials and images can be written.
    Cook(Context context, const sconce_source& source, bool geometry);

    /// It also declares all the sub-assets, and what the .meta is to remember.
    void write_merged(sconce_writer out);
    void write_shapes(sconce_writer out);
    void write_materials(sconce_writer out) const;
    void write_images(Captures& captures, sconce_writer out) const;

    Json describe();

private:
    struct SubAsset {
        const char* kind;
        std::string name;
        std::string key;
    };

    [[nodiscard]] std::vector<SubAsset> sub_assets() const;
    std::map<int32_t, SlotLabel> label_slots(const std::string& mesh,
                                             std::span<const Piece> pieces);
    /// With its maps, and without its edits.
    [[nodiscard]] Json document_of(const Material& material) const;

    Source _source;
    Settings _settings;
    Model _model;
    Parts _parts;
    SlotNumbers _slots;
};

} // namespace sconce::model_import
