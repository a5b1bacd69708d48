#include "submissions.hpp"

#include "triangles.hpp"

#include <fmt/core.h>

namespace sconce::render2d {
namespace {

/// Calls of up to this many records are staged.
constexpr size_t small_call = 256;

/// Sending this many unseen sprites costs about as much as one more draw.
constexpr uint32_t list_bridge = 4 * SpriteList::chunk_size;

/// What to cull by. A shader that moves vertices could put anything anywhere.
std::array<float, 4> bounds_for(const sconce_open_view& view, const Look& look) {
    return look.moves ? everywhere
                      : std::array{view.bounds[0], view.bounds[1], view.bounds[2], view.bounds[3]};
}

} // namespace

Submissions::Submissions(Context context, RegionTable& table, Painter& painter)
    : Provider(context), _queue(context.require<sconce_draw_queue>()),
      _materials(context.require<sconce_materials>()), _table(table), _painter(painter),
      _batcher(table), _drawer{this, method<&Submissions::draw>},
      _stream(context.require<sconce_gpu>()), _words(context.require<sconce_gpu>()) {}

bool Submissions::open(const sconce_open_view& view, const Look& look) {
    const bool seen = (look.style.layers & view.layers) != 0;
    if (seen && _pass == 0) {
        _pass = _table.open_pass();
    }
    _new_runs.clear();
    return seen;
}

void Submissions::add(const sconce_open_view& view, const Look& look,
                      const Strided<sconce_sprite>& sprites, const Overrides& overrides) {
    check_sprite_count(_stream.total(), sprites.size());
    if (!open(view, look)) {
        return;
    }

    choose_staging(look, sprites.size());
    RunPacker packer(context(), _table, look, _painter.drew_in_software());
    PackJob job{.stride = sprites.stride(),
                .layers = look.style.layers,
                .bounds = bounds_for(view, look),
                .shape = look.sliced() ? _words.append(look.slices()) : 0,
                .override_words = overrides.words_each(),
                .expand = overrides.greatest_expansion(look, sprites.size())};

    sconce_sprite filled_out;
    for (size_t done = 0; done < sprites.size(); done += job.count) {
        job.sprites = sprites.bytes() + done * sprites.stride();
        job.count = std::min(slice_size, sprites.size() - done);
        job.overrides = job.override_words != 0 ? _words.size() : 0;
        if (!sprites.complete()) {
            filled_out = sprites[done];
            job.sprites = reinterpret_cast<const std::byte*>(&filled_out);
            job.count = 1;
        }

        SpriteRecord* room = _stream.reserve(job.count);
        const size_t written =
            packer.pack(job, overrides.mask(), {room, _indices.data(), _stream.next(), _new_runs});
        overrides.write(done, std::span(_indices).first(written),
                        _words.append(written * job.override_words));
        _stream.commit(written);
    }

    _culled += packer.culled();
    enqueue_new_runs(view, look);
    check(packer.status());
}

void Submissions::add(const sconce_open_view& view, const Look& look,
                      const Strided<sconce_mesh2d>& meshes, const Overrides& overrides) {
    size_t triangles = 0;
    for (size_t index = 0; index < meshes.size(); ++index) {
        triangles += triangle_count(meshes[index]);
        check_sprite_count(_stream.total(), triangles);
        if (const auto [field, rule] = judge(meshes[index]); field != nullptr) {
            fail({.code = "SCN022",
                  .message = fmt::format("the {} of mesh {} {}", field, index, rule)});
        }
    }
    if (!open(view, look)) {
        return;
    }

    choose_staging(look, triangles);
    RunPacker packer(context(), _table, look);
    for (size_t index = 0; index < meshes.size(); ++index) {
        const sconce_mesh2d mesh = meshes[index];
        const std::optional<TextureEntry> entry = packer.resolve(mesh.texture);
        if (!entry) {
            continue;
        }

        const uint32_t filter = mesh.flags & (SCONCE_SPRITE_NEAREST | SCONCE_SPRITE_LINEAR);
        const SpriteRecord record{.row_and_flags = entry->row_bits | filter | triangle_flag,
                                  .layers = look.style.layers,
                                  .overrides = overrides.words_each() != 0 ? _words.size() : 0};
        overrides.write(index, std::array{0U}, _words.append(overrides.words_each()));

        const Needs needs{.columns = entry->columns,
                          .flags = record.row_and_flags & 0xFF,
                          .overrides = overrides.mask()};
        stream_mesh(mesh, record, {0, 1, entry->page_set, needs}, bounds_for(view, look));
    }
    enqueue_new_runs(view, look);
    check(packer.status());
}

void Submissions::add(const sconce_open_view& view, const Look& look,
                      std::span<const SetText> texts, const Overrides& overrides) {
    size_t glyphs = 0;
    for (const SetText& text : texts) {
        glyphs += text.glyph_count();
        check_sprite_count(_stream.total(), glyphs);
    }
    if (!open(view, look)) {
        return;
    }

    // A glyph reads no page. It lies on the white texture's row, for its material's maps.
    choose_staging(look, glyphs);
    const TextureEntry white = _table.resolve({}, look.maps);
    const Needs needs{.columns = white.columns,
                      .flags = glyph_flag,
                      .smallest_texel = white.columns > 1 ? 0 : FLT_MAX,
                      .overrides = overrides.mask()};
    GlyphJob job{.shared = {.row_and_flags = white.row_bits, .layers = look.style.layers},
                 .bounds = bounds_for(view, look),
                 .expand = overrides.greatest_expansion(look, texts.size()),
                 .pass = _pass};

    for (size_t index = 0; index < texts.size(); ++index) {
        job.shared.overrides = overrides.words_each() != 0 ? _words.size() : 0;
        overrides.write(index, std::array{0U}, _words.append(overrides.words_each()));
        stream_text(texts[index], job, {0, 0, white.page_set, needs});
    }
    enqueue_new_runs(view, look);
}

/// `run` is what the text's glyphs share.
void Submissions::stream_text(const SetText& text, GlyphJob job, Run run) {
    for (job.first = 0; job.first < text.glyph_count(); job.first += job.count) {
        job.count = std::min(slice_size, text.glyph_count() - job.first);
        run.first = static_cast<uint32_t>(_stream.next());
        run.count =
            static_cast<uint32_t>(pack_glyphs(text, job, _words, _stream.reserve(job.count)));
        _stream.commit(run.count);
        _culled += job.count - run.count;
        if (run.count > 0) {
            append(_new_runs, run);
        }
    }
}

/// A batch is records that lie in a row. Small calls wait, so that they can be laid out in the
/// order of drawing, whatever the order of calling. A large one is worth its own draw, and goes
/// straight in.
void Submissions::choose_staging(const Look& look, size_t count) {
    _in_order = _in_order && look.style.order >= _highest_order;
    _highest_order = std::max(_highest_order, look.style.order);
    if (count > small_call && _in_order) {
        unstage();
    }
    _stream.set_staging(count <= small_call);
}

void Submissions::unstage() {
    if (!_in_order) {
        std::sort(_staged_items.begin(), _staged_items.end(), [this](uint32_t a, uint32_t b) {
            return std::pair(_items[a].look.style.order, a) <
                   std::pair(_items[b].look.style.order, b);
        });
    }
    for (const uint32_t index : _staged_items) {
        for (size_t run = _items[index].first_run; run < _items[index].end_run; ++run) {
            _runs[run].first =
                static_cast<uint32_t>(_stream.unstage(_runs[run].first, _runs[run].count));
        }
    }
    _staged_items.clear();
}

/// `record` and `run` are what the mesh's triangles share.
void Submissions::stream_mesh(const sconce_mesh2d& mesh, SpriteRecord record, Run run,
                              const std::array<float, 4>& bounds) {
    TriangleShape shape{};
    for (size_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        if (pack_triangle(mesh, triangle, bounds, record, shape)) {
            record.shape = _words.append(shape);
            *_stream.reserve(1) = record;
            run.first = static_cast<uint32_t>(_stream.next());
            append(_new_runs, run);
            _stream.commit(1);
        }
    }
}

void Submissions::add(const sconce_open_view& view, const std::shared_ptr<SpriteList>& list) {
    if (!open(view, list->look())) {
        return;
    }

    list->review();
    const sconce_status status = list->upload(view.device_generation);
    enqueue(view, {list->look(), list});
    check(status);
}

void Submissions::enqueue_new_runs(const sconce_open_view& view, const Look& look) {
    if (_new_runs.empty()) {
        return;
    }
    if (_held.empty() || _held.back().get().id != look.style.material.id) {
        _held.push_back(hold(_materials, look.style.material));
    }
    if (_stream.staging()) {
        _staged_items.push_back(static_cast<uint32_t>(_items.size()));
    }
    _runs.insert(_runs.end(), _new_runs.begin(), _new_runs.end());
    enqueue(view, {look, nullptr, _runs.size() - _new_runs.size(), _runs.size()});
}

void Submissions::enqueue(const sconce_open_view& view, Item item) {
    _items.push_back(std::move(item));
    check(_queue.enqueue(_queue.self, view.view, _items.back().look.style.order, &_drawer,
                         static_cast<uint32_t>(_items.size() - 1)));
}

void Submissions::prepare(const sconce_open_view& view, sconce_stats& stats) {
    stats.culled += static_cast<uint32_t>(_culled);
    if (_pass == 0) {
        return;
    }

    unstage();
    _stream.close();
    _words.upload();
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
            _batcher.add(item.look, {_stream.buffer(), &_words}, _runs[run], 0, *stats);
        }
    }
    check(_painter.paint(_batcher, *view, *stats));
}

void Submissions::batch_list(const SpriteList& list, const sconce_open_view& view,
                             sconce_stats& stats) {
    size_t shown = 0;
    for (const SpriteList::Chunk& chunk : list.chunks()) {
        if (!overlap(chunk.bounds, bounds_for(view, list.look()))) {
            continue;
        }
        for (const Run& run : chunk.runs) {
            _batcher.add(list.look(), list.store(), run, list_bridge, stats);
            shown += run.count;
        }
    }
    stats.culled += static_cast<uint32_t>(list.size() - shown);
}

void Submissions::finish() {
    _items.clear();
    _staged_items.clear();
    _highest_order = INT32_MIN;
    _in_order = true;
    _runs.clear();
    _held.clear();
    _words.resize(1);
    _culled = 0;
    _prepared = false;
    if (_pass != 0) {
        _table.close_pass(std::exchange(_pass, 0));
    }
    _stream.reset();
}

} // namespace sconce::render2d
