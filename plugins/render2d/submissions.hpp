#pragma once

#include "painter.hpp"
#include "sprite_list.hpp"
#include "stream.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::render2d {

/// The sprites that one view has been given since its `begin`. It keeps its storage from frame to
/// frame.
class Submissions : public Provider {
public:
    Submissions(Context context, RegionTable& table, Painter& painter);

    /// `style.material` is not null.
    void add(const sconce_open_view& view, const sconce_sprite_style& style,
             const Strided<sconce_sprite>& sprites);
    void add(const sconce_open_view& view, const std::shared_ptr<SpriteList>& list);

    void prepare(const sconce_open_view& view, sconce_stats& stats);
    void finish();

private:
    /// A list, or some of `_runs` in the stream.
    struct Item {
        Look look;
        std::shared_ptr<SpriteList> list;
        size_t first_run = 0;
        size_t end_run = 0;
    };

    void open();
    void stream(const Strided<sconce_sprite>& sprites, RunPacker& packer);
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

    bool _open = false;
    bool _prepared = false;
    Stream _stream;
    std::vector<Item> _items;
    std::vector<Run> _runs;
    std::vector<Run> _new_runs;
    std::vector<Owned<sconce_material>> _held;
    size_t _culled = 0;
};

} // namespace sconce::render2d
