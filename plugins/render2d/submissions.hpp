#pragma once

#include "glyph_packing.hpp"
#include "painter.hpp"
#include "sprite_list.hpp"
#include "stream.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::render2d {

/// The sprites, meshes and texts that one view has been given since its `begin`. It keeps its
/// storage from frame to frame.
class Submissions : public Provider {
public:
    Submissions(Context context, RegionTable& table, Painter& painter);

    void add(const sconce_open_view& view, const Look& look, const Strided<sconce_sprite>& sprites,
             const Overrides& overrides);
    void add(const sconce_open_view& view, const Look& look, const Strided<sconce_mesh2d>& meshes,
             const Overrides& overrides);
    void add(const sconce_open_view& view, const Look& look, std::span<const SetText> texts,
             const Overrides& overrides);
    void add(const sconce_open_view& view, const std::shared_ptr<SpriteList>& list);

    void prepare(const sconce_open_view& view, sconce_stats& stats);
    void finish();

private:
    /// Room is reserved a slice at a time, so the stream grows with what is seen, not what is
    /// culled.
    static constexpr size_t slice_size = 4096;

    /// A list, or some of `_runs` in the stream.
    struct Item {
        Look look;
        std::shared_ptr<SpriteList> list;
        size_t first_run = 0;
        size_t end_run = 0;
    };

    /// Returns false where the camera does not see the style's layers.
    bool open(const sconce_open_view& view, const Look& look);
    void choose_staging(const Look& look, size_t count);
    void unstage();
    void stream_mesh(const sconce_mesh2d& mesh, SpriteRecord record, Run run,
                     const std::array<float, 4>& bounds);
    void stream_text(const SetText& text, GlyphJob job, Run run);
    void enqueue_new_runs(const sconce_open_view& view, const Look& look);
    void enqueue(const sconce_open_view& view, Item item);
    void draw(const sconce_open_view* view, const uint32_t* items, size_t count,
              sconce_stats* stats);
    void batch_list(const SpriteList& list, const sconce_open_view& view, sconce_stats& stats);

    const sconce_draw_queue& _queue;
    const sconce_materials& _materials;
    RegionTable& _table;
    Painter& _painter;
    Batcher _batcher;
    sconce_drawer _drawer;

    uint64_t _pass = 0; ///< Of the region table; 0 until something is submitted.
    bool _prepared = false;
    Stream _stream;
    Words _words;
    std::vector<Item> _items;
    std::vector<uint32_t> _staged_items;
    int32_t _highest_order = INT32_MIN;
    bool _in_order = true;
    std::vector<Run> _runs;
    std::vector<Run> _new_runs;
    std::vector<Owned<sconce_material>> _held;
    std::array<uint32_t, slice_size> _indices{};
    size_t _culled = 0;
};

} // namespace sconce::render2d
