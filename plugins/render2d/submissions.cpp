#include "submissions.hpp"

namespace sconce::render2d {
namespace {

/// Room is reserved a slice at a time, so the stream grows with what is seen, not what is culled.
constexpr size_t slice_size = 8192;

/// Sending this many unseen sprites costs about as much as one more draw.
constexpr uint32_t list_bridge = 4 * SpriteList::chunk_size;

std::array<float, 4> bounds_of(const sconce_open_view& view) {
    return {view.bounds[0], view.bounds[1], view.bounds[2], view.bounds[3]};
}

} // namespace

Submissions::Submissions(Context context, RegionTable& table, Painter& painter)
    : Provider(context), _queue(context.require<sconce_draw_queue>()),
      _materials(context.require<sconce_materials>()), _table(table), _painter(painter),
      _batcher(table), _drawer{this, method<&Submissions::draw>},
      _stream(context.require<sconce_gpu>()) {}

void Submissions::open() {
    if (!_open) {
        _table.open_pass();
        _open = true;
    }
}

void Submissions::add(const sconce_open_view& view, const sconce_sprite_style& style,
                      const Strided<sconce_sprite>& sprites) {
    check_sprite_count(_stream.size(), sprites.size());
    const Look look = look_of(style, _materials, _table);
    if ((style.layers & view.layers) == 0 || sprites.size() == 0) {
        return;
    }

    open();
    RunPacker packer(context(), _table, look.maps, style.layers, bounds_of(view));
    _new_runs.clear();
    stream(sprites, packer);
    _culled += packer.culled();

    if (!_new_runs.empty()) {
        if (_held.empty() || _held.back().get().id != style.material.id) {
            _held.push_back(hold(_materials, style.material));
        }
        _runs.insert(_runs.end(), _new_runs.begin(), _new_runs.end());
        enqueue(view, {look, nullptr, _runs.size() - _new_runs.size(), _runs.size()});
    }
    check(packer.status());
}

void Submissions::stream(const Strided<sconce_sprite>& sprites, RunPacker& packer) {
    const auto pack = [&](const std::byte* first, size_t stride, size_t count) {
        SpriteRecord* room = _stream.reserve(count);
        _stream.commit(packer.pack(first, stride, count, room, _stream.size(), _new_runs));
    };

    if (sprites.complete()) {
        for (size_t done = 0; done < sprites.size(); done += slice_size) {
            pack(sprites.bytes() + done * sprites.stride(), sprites.stride(),
                 std::min(slice_size, sprites.size() - done));
        }
        return;
    }
    for (size_t index = 0; index < sprites.size(); ++index) {
        const sconce_sprite whole = sprites[index];
        pack(reinterpret_cast<const std::byte*>(&whole), sizeof whole, 1);
    }
}

void Submissions::add(const sconce_open_view& view, const std::shared_ptr<SpriteList>& list) {
    if ((list->look().style.layers & view.layers) == 0) {
        return;
    }

    open();
    list->review();
    const sconce_status status = list->upload(view.device_generation);
    enqueue(view, {list->look(), list});
    check(status);
}

void Submissions::enqueue(const sconce_open_view& view, Item item) {
    _items.push_back(std::move(item));
    check(_queue.enqueue(_queue.self, view.view, _items.back().look.style.order, &_drawer,
                         static_cast<uint32_t>(_items.size() - 1)));
}

void Submissions::prepare(const sconce_open_view& view, sconce_stats& stats) {
    stats.culled += static_cast<uint32_t>(_culled);
    if (!_open) {
        return;
    }

    _stream.close();
    sconce_status result = SCONCE_OK;
    for (const Item& item : _items) {
        const sconce_status status =
            item.list ? item.list->upload(view.device_generation) : SCONCE_OK;
        result = status != SCONCE_OK ? status : result;
    }
    _table.upload(view.device_generation);
    _prepared = true;
    check(result);
}

void Submissions::draw(const sconce_open_view* view, const uint32_t* items, size_t count,
                       sconce_stats* stats) {
    check(_prepared ? SCONCE_OK : SCONCE_FAILED);

    _batcher.clear();
    for (const uint32_t index : std::span(items, count)) {
        const Item& item = _items[index];
        if (item.list) {
            batch_list(*item.list, *view, *stats);
        }
        for (size_t run = item.first_run; run < item.end_run; ++run) {
            _batcher.add(item.look, _stream.buffer(), _runs[run], 0, *stats);
        }
    }
    check(_painter.paint(_batcher.batches(), *view, *stats));
}

void Submissions::batch_list(const SpriteList& list, const sconce_open_view& view,
                             sconce_stats& stats) {
    size_t shown = 0;
    for (const SpriteList::Chunk& chunk : list.chunks()) {
        if (!overlap(chunk.bounds, bounds_of(view))) {
            continue;
        }
        for (const Run& run : chunk.runs) {
            _batcher.add(list.look(), list.buffer(), run, list_bridge, stats);
            shown += run.count;
        }
    }
    stats.culled += static_cast<uint32_t>(list.size() - shown);
}

void Submissions::finish() {
    _items.clear();
    _runs.clear();
    _held.clear();
    _culled = 0;
    _prepared = false;
    if (std::exchange(_open, false)) {
        _table.close_pass();
    }
    _stream.reset();
}

} // namespace sconce::render2d
