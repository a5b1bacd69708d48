#include "casters.hpp"

#include <sconce/cpp/digest.hpp>

#include <cfloat>

namespace sconce::render3d {
namespace {

/// The start of the block `SconceCamera3D`.
struct CameraBlock {
    std::array<float, 16> to_camera;
    std::array<float, 16> projection;
    std::array<float, 3> eye;
};

uint64_t digest_bytes(std::span<const std::byte> bytes) {
    return digest_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()}).low;
}

uint64_t digest_words(std::initializer_list<uint64_t> words) {
    return digest_bytes(std::as_bytes(std::span(words.begin(), words.size())));
}

} // namespace

Casters::Casters(Context context)
    : Provider(context), _gpu(context.require<sconce_gpu>()),
      _materials(context.require<sconce_materials>()),
      _states(context.require<sconce_material_states>()),
      _camera_slot(slot_of(_gpu, "SconceCamera3D")), _color_slot(slot_of(_gpu, "sconce_any_color")),
      _tones_slot(slot_of(_gpu, "sconce_tones_early")), _painter(context, Audience::light),
      _watcher{.self = this, .changed = method<&Casters::texture_changed>} {
    context.contribute(_watcher);
}

void Casters::texture_changed(sconce_texture /*texture*/, uint32_t change, sconce_rect /*area*/) {
    _texture_changes += change != SCONCE_TEXTURE_GONE ? 1 : 0;
}

uint64_t Casters::digest_look(const Look& look) {
    uint64_t state = 0;
    uint32_t timed = 0;
    uint64_t revision = 0;
    check(_states.state(_states.self, look.material, &state, &timed));
    check(_materials.revision(_materials.self, &revision));

    const bool shaped_by_maps =
        look.info.alpha_mode == SCONCE_ALPHA_MASK || margin_of(look.info, UINT32_MAX) > 0;
    return digest_words({look.material.get().id, state, revision,
                         shaped_by_maps ? _texture_changes : 0, timed != 0 ? ++_timed_looks : 0});
}

void Casters::list(const Submissions& submissions, uint32_t layers) {
    _look_digests.clear();
    for (const Look& look : submissions.looks()) {
        _look_digests.push_back(digest_look(look));
    }

    _casters.clear();
    for (const Instance& instance : submissions.instances()) {
        if ((instance.layers & layers) == 0 ||
            (instance.flags & SCONCE_MESH_CASTS_NO_SHADOW) != 0) {
            continue;
        }

        Caster caster{.box = instance.box};
        for (const MeshBatch& batch : submissions.mesh(instance.mesh).artifact().batches) {
            const SlotUse& use = submissions.use(instance, batch.slot);
            const sconce_material_info& info = submissions.looks()[use.look].info;
            if (casts(batch, info)) {
                caster.digest = digest_words({caster.digest, _look_digests[use.look]});
                caster.margin =
                    std::max(caster.margin, margin_of(info, submissions.override_mask(use)));
            }
        }
        if (caster.digest == 0) {
            continue;
        }

        glm::mat4x3 world = instance.matrix;
        world[3] = instance.place;
        const auto texels =
            submissions.texels().subspan(instance.first_texel, instance.texel_count);
        caster.digest = digest_words({caster.digest, instance.mesh_id, _mesh_reloads,
                                      digest_bytes(std::as_bytes(std::span(&world, 1))),
                                      digest_bytes(std::as_bytes(texels))});
        _casters.push_back(caster);
    }
}

sconce_caster_survey Casters::survey(const Submissions& submissions,
                                     const sconce_open_space& space) {
    if (!_listed) {
        list(submissions, space.layers);
        _listed = true;
    }

    sconce_caster_survey survey;
    glm::vec3 least(FLT_MAX);
    glm::vec3 most(-FLT_MAX);
    for (const auto& [box, margin, digest] : _casters) {
        if (!is_outside(box, margin, space)) {
            const glm::vec3 reach = box.reach + (std::isfinite(margin) ? margin : 0);
            least = glm::min(least, box.center - reach);
            most = glm::max(most, box.center + reach);
            survey.digest += digest;
            ++survey.count;
        }
    }
    for (int axis = 0; axis < 3 && survey.count > 0; ++axis) {
        survey.bounds[axis] = least[axis];
        survey.bounds[3 + axis] = most[axis];
    }
    return survey;
}

void Casters::draw(const Submissions& submissions, const sconce_open_space& space,
                   const sconce_pass& pass, uint32_t device_generation) {
    _list.build(submissions, space, false);
    _painter.upload(submissions, _list, device_generation);

    const CameraBlock block{std::to_array(space.to_camera), std::to_array(space.projection),
                            std::to_array(space.eye)};
    const ScopedPass scope(_gpu, pass);
    check(_gpu.clear_depth(_gpu.self, pass.viewport));
    check(_gpu.bind_block(_gpu.self, _camera_slot, &block, sizeof block));
    check(_gpu.bind_hint(_gpu.self, _tones_slot, 0));
    check(_gpu.bind_hint(_gpu.self, _color_slot, 0));

    sconce_stats uncounted;
    const sconce_status status =
        context().guard([&] { _painter.paint(submissions, _list, uncounted); });
    check(_gpu.bind_hint(_gpu.self, _color_slot, 1));
    check(status);
}

} // namespace sconce::render3d
