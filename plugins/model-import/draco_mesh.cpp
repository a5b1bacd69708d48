#include "draco_mesh.hpp"

#include <draco/compression/decode.h>
#include <fmt/core.h>

namespace sconce::model_import {
namespace {

Numbers read_attribute(GltfFile& file, const draco::PointCloud& cloud, const Json& id,
                       const Json& accessor) {
    const AccessorForm form = AccessorForm::of(accessor);
    const draco::PointAttribute* attribute =
        cloud.GetAttributeByUniqueId(static_cast<uint32_t>(id.integer(0, UINT32_MAX)));
    if (attribute == nullptr || attribute->num_components() != form.lanes) {
        id.refuse(fmt::format("its Draco data has no {} that fits the accessor", id.key()));
    }

    const auto lanes = static_cast<int8_t>(form.lanes);
    file.source().spend(uint64_t{cloud.num_points()} * form.lanes * sizeof(float));
    Floats values(size_t{cloud.num_points()} * form.lanes);
    for (uint32_t point = 0; point < cloud.num_points(); ++point) {
        const auto place = attribute->mapped_index(draco::PointIndex(point));
        if (place.value() >= attribute->size() ||
            !attribute->ConvertValue(place, lanes, &values[point * form.lanes])) {
            id.refuse(fmt::format("the {} of its Draco data is damaged", id.key()));
        }
    }

    // Draco has divided those that it knows to be normalised, and floats need no dividing.
    const bool raw = !attribute->normalized() && attribute->data_type() != draco::DT_FLOAT32;
    (raw ? form : AccessorForm{form.lanes}).finish(accessor, values);
    return {std::make_shared<const Floats>(std::move(values)), form.lanes};
}

} // namespace

DracoMesh decode_draco(GltfFile& file, const Json& primitive, const Json& compression) {
    const std::string_view bytes = file.view(compression.at("bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());

    std::unique_ptr<draco::PointCloud> cloud;
    std::string fault;
    try {
        auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
        fault = decoded.status().error_msg_string();
        cloud = decoded.ok() ? std::move(decoded).value() : nullptr;
    } catch (const std::exception&) {
        fault = "it claims more than there is memory for";
    }
    if (!cloud) {
        compression.refuse("its Draco data is damaged: " + fault);
    }

    DracoMesh result;
    for (const Json& id : compression.at("attributes").members()) {
        if (const Json* accessor = member(primitive.at("attributes"), id.key())) {
            result.attributes[id.key()] =
                read_attribute(file, *cloud, id, file.item(*accessor, "accessors"));
        }
    }

    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(cloud.get())) {
        file.source().spend(uint64_t{mesh->num_faces()} * 3 * sizeof(uint32_t));
        std::vector<uint32_t>& indices = result.triangles.emplace(size_t{mesh->num_faces()} * 3);
        for (size_t corner = 0; corner < indices.size(); ++corner) {
            indices[corner] =
                mesh->face(draco::FaceIndex(static_cast<uint32_t>(corner / 3)))[corner % 3].value();
        }
    }
    return result;
}

} // namespace sconce::model_import
