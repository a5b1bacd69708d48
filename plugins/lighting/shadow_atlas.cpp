#include "shadow_atlas.hpp"

namespace sconce::lighting {

std::span<const ShadowPlace> ShadowAtlas::bind(const Scene& scene, const sconce_open_view& view,
                                               sconce_stats& stats) {
    if (view.camera_index == 0) {
        start_frame();
    }
    _places.assign(scene.seen.size(), {});
    choose_lights(scene);
    if (_chosen.empty()) {
        return _places;
    }

    Rows& rows = rows_of(scene.environment.shadow_resolution);
    const ShadowCache& cache = rows.cache;
    rows.cache.update(_chosen, scene.casters);
    upload(rows, view.device_generation);
    stats.shadows_rebuilt += static_cast<uint32_t>(cache.rebuilt_rows().size());
    stats.caster_draws += static_cast<uint32_t>(cache.casters_drawn());

    auto chosen = _chosen.begin();
    for (size_t index = 0; index < scene.seen.size(); ++index) {
        if (!has_shadows(*scene.seen[index].light)) {
            continue;
        }
        chosen = std::find(chosen, _chosen.end(), scene.seen[index].light);
        const uint32_t row = cache.row_of(chosen - _chosen.begin());
        _places[index] = {row * cache.resolution(), cache.has_outlines(row),
                          cache.lacks_outlines(row)};
        ++stats.shadow_lights;
        ++stats.shadow_faces;
    }

    rows.bins.bind();
    rows.outlines.bind();
    return _places;
}

/// Drops the rows of a resolution that another has replaced.
void ShadowAtlas::start_frame() {
    const auto idle = [](const Rows& rows) { return !rows.cache.used_in_frame(); };
    if (!std::all_of(_rows.begin(), _rows.end(), idle)) {
        _rows.remove_if(idle);
    }
    for (Rows& rows : _rows) {
        rows.cache.start_frame();
    }
}

ShadowAtlas::Rows& ShadowAtlas::rows_of(uint32_t resolution) {
    for (Rows& rows : _rows) {
        if (rows.cache.resolution() == resolution) {
            return rows;
        }
    }
    return _rows.emplace_back(Rows{{resolution, _tasks},
                                   {_gpu, "sconce_shadow_bins", SCONCE_FORMAT_RGBA32UI},
                                   {_gpu, "sconce_outlines", SCONCE_FORMAT_RGBA32UI}});
}

/// Where there are rows for all, lights out of view are kept up to date too, so that the camera
/// never has a part in what is built.
void ShadowAtlas::choose_lights(const Scene& scene) {
    _chosen.clear();
    for (const sconce_light2d& light : scene.lights) {
        if (has_shadows(light) && scene.environment.shadow_budget > 0) {
            _chosen.push_back(&light);
        }
    }
    if (_chosen.size() <= SCONCE_MAX_SHADOWS2D) {
        return;
    }

    _chosen.clear();
    for (const SeenLight& seen : scene.seen) {
        if (has_shadows(*seen.light)) {
            _chosen.push_back(seen.light);
        }
    }
}

void ShadowAtlas::upload(Rows& rows, uint32_t device_generation) {
    const auto bytes = std::as_bytes(rows.cache.bins());
    const std::span<const uint32_t> rebuilt = rows.cache.rebuilt_rows();
    const size_t bins = rows.cache.resolution();
    const auto edges = std::as_bytes(rows.cache.outlines().edges());
    const auto [first_edge, end_edge] = rows.cache.outlines().take_changes();

    // Should a write fail, the next frame writes all.
    if (std::exchange(rows.device_generation, 0) != device_generation) {
        rows.bins.write(bytes);
        rows.outlines.write(edges);
    } else {
        rows.outlines.write(edges, std::min(first_edge, end_edge), end_edge);
        for (size_t first = 0, last = 0; first < rebuilt.size(); first = ++last) {
            while (last + 1 < rebuilt.size() && rebuilt[last + 1] == rebuilt[last] + 1) {
                ++last;
            }
            rows.bins.write(bytes, rebuilt[first] * bins, (rebuilt[last] + 1) * bins);
        }
    }
    rows.device_generation = device_generation;
}

} // namespace sconce::lighting
