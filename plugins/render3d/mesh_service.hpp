#pragma once

#include "casters.hpp"
#include "environment.hpp"

namespace sconce::render3d {

/// The `meshes` and `casters` tables, and their part in views and in reloads.
class MeshService : public Provider {
public:
    explicit MeshService(Context context);

private:
    struct HeldMesh {
        std::shared_ptr<Mesh> mesh;
        size_t holds = 1;
        uint32_t revision = 0;
    };

    /// What an open view has been given.
    struct Camera {
        explicit Camera(const sconce_materials& materials) : submissions(materials) {}

        Submissions submissions;
        sconce_environment3d environment{.flags = SCONCE_ENVIRONMENT_STUDIO};
        Owned<sconce_texture> map;
        bool queued = false;
        bool prepared = false;
    };

    void load(const char* reference, const sconce_origin* origin, sconce_mesh* out);
    void create(const sconce_mesh_desc* desc, sconce_mesh* out);
    void retain(sconce_mesh mesh);
    void release(sconce_mesh mesh);
    void describe(sconce_mesh mesh, sconce_mesh_info* out) const;
    void slot(sconce_mesh mesh, uint32_t index, sconce_mesh_slot* out) const;
    void draw(sconce_view view, const sconce_mesh_instance* instances, size_t count, size_t stride);
    void set_environment(sconce_view view, const sconce_environment3d* environment);

    void survey_casters(sconce_view view, const sconce_open_space* space,
                        sconce_caster_survey* out);
    void draw_casters(sconce_view view, const sconce_open_space* space, const sconce_pass* pass);

    void prepare_view(const sconce_open_view* view, sconce_stats* stats);
    void draw_view(const sconce_open_view* view, const uint32_t* items, size_t count,
                   sconce_stats* stats);
    void finish_view(sconce_view view);
    void forget_view(sconce_view view);

    void prepare_reload(sconce_asset asset, const sconce_asset_info* next);
    void commit_reload();
    void discard_reload();

    /// Gives it a turn in the view's queue, if it has none.
    Camera& camera_of(sconce_view view);
    void load_defaults();

    const sconce_assets& _assets;
    const sconce_materials& _materials;
    const sconce_draw_queue& _queue;
    const sconce_device& _device;
    Environments _environments; ///< It watches textures, so it outlasts all that holds one.
    Casters _casters;           ///< So does this.
    Pool<sconce_mesh, HeldMesh> _meshes{"mesh"};
    std::map<uint64_t, sconce_mesh> _by_asset;
    std::pair<sconce_mesh, std::shared_ptr<Mesh>> _reloaded{};
    SideTable<sconce_view, Camera> _cameras;

    /// `builtin:Default` is a 2D material, and in a slot stands for `builtin:DefaultPBR`.
    Owned<sconce_material> _default_2d;
    Owned<sconce_material> _default_3d;

    DrawList _list{Audience::camera};
    Painter _painter;

    sconce_meshes _table;
    sconce_casters _caster_table;
    sconce_drawer _drawer;
    sconce_view_input _input;
    sconce_reloader _reloader;
};

} // namespace sconce::render3d
