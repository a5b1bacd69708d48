#include "packing.hpp"
#include "page_layout.hpp"
#include "support/stage.hpp"

#include <catch2/catch.hpp>

#include <cmath>

using namespace sconce::render2d;
using sconce::test::Random;

namespace {

using Pack = Packed (*)(const PackJob&, SpriteRecord*, uint32_t*);

struct Outcome {
    Packed packed;
    std::vector<SpriteRecord> records;
    std::vector<uint32_t> indices;
};

/// Textures 1 and 2 are on page set 0, and texture 3 on another.
Outcome pack(Pack with, const std::vector<sconce_sprite>& sprites) {
    std::array<TextureEntry, 8> entries{};
    entries[entry_index(1, 8)] = {1, 5 << 8, 0, 1, {2, 3}, {1.0F / 64, 1.0F / 96}, 0.5F};
    entries[entry_index(2, 8)] = {2, 9 << 8, 0, 3, {8, 1}, {1.0F / 256, 1.0F / 32}};
    entries[entry_index(3, 8)] = {3, 2 << 8, 1, 1, {1, 1}, {1, 1}};

    Outcome outcome{
        {}, std::vector<SpriteRecord>(sprites.size()), std::vector<uint32_t>(sprites.size())};
    outcome.packed = with({reinterpret_cast<const std::byte*>(sprites.data()),
                           sizeof(sconce_sprite),
                           sprites.size(),
                           entries,
                           0,
                           6,
                           {-100, -50, 100, 50},
                           0,
                           0,
                           20,
                           3},
                          outcome.records.data(), outcome.indices.data());
    outcome.records.resize(outcome.packed.written);
    return outcome;
}

bool meet(const sconce_rect& a, const sconce_rect& b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

} // namespace

TEST_CASE("SIMD packing equals scalar packing") {
    Random random(GENERATE(1U, 2U, 3U));
    const bool turned = GENERATE(false, true);
    std::vector<sconce_sprite> sprites(1000);
    for (sconce_sprite& sprite : sprites) {
        sprite = random.sprite({static_cast<uint64_t>(1 + random.below(2))}, 120);
        sprite.rotation = turned ? sprite.rotation : 0;
        sprite.tint[3] *= 1.5F;
        sprite.skew = turned ? sprite.skew : 0;
    }

    const Outcome fast = pack(pack_sprites, sprites);
    const Outcome plain = pack(pack_sprites_plainly, sprites);

    REQUIRE(fast.packed.read == 1000);
    REQUIRE(fast.records.size() == plain.records.size());
    CHECK((plain.records.size() > 200 && plain.records.size() < 800));
    CHECK(fast.packed.needs.columns == plain.packed.needs.columns);
    CHECK(fast.packed.needs.flags == plain.packed.needs.flags);
    CHECK(fast.packed.needs.area == plain.packed.needs.area);
    CHECK(fast.packed.needs.opaque_area == plain.packed.needs.opaque_area);
    CHECK(fast.packed.needs.smallest_texel == plain.packed.needs.smallest_texel);

    // The two have different sines, which agree to a millionth of a sprite's size.
    float furthest = 0;
    bool same_bits = true;
    for (size_t index = 0; index < plain.records.size(); ++index) {
        const SpriteRecord& a = fast.records[index];
        const SpriteRecord& b = plain.records[index];
        for (size_t lane = 0; lane < 4; ++lane) {
            furthest = std::max({furthest, std::abs(a.axes[lane] - b.axes[lane]),
                                 std::abs(a.corner[lane / 2] - b.corner[lane / 2])});
        }
        same_bits = same_bits && a.tint == b.tint && a.row_and_flags == b.row_and_flags &&
                    a.layers == b.layers && a.overrides == b.overrides && a.shape == b.shape;
    }
    CHECK(furthest <= (turned ? 1e-4F : 0));
    CHECK(same_bits);
    CHECK(fast.indices == plain.indices);
}

TEST_CASE("a record holds the quad's corner and edges, and its tint as half floats") {
    const Pack with = GENERATE(Pack(pack_sprites), Pack(pack_sprites_plainly));

    const Outcome outcome = pack(with, {{.flags = SCONCE_SPRITE_FLIP_Y,
                                         .texture = {1},
                                         .x = 10,
                                         .y = 20,
                                         .width = 4,
                                         .origin = {0.25F, 1},
                                         .tint = {1e9F, 0.5F, NAN, 2}}});

    REQUIRE(outcome.records.size() == 1);
    const SpriteRecord& record = outcome.records[0];
    CHECK(record.axes == std::array<float, 4>{4, 0, 0, 3});
    CHECK(record.corner == std::array<float, 2>{9, 17});
    CHECK(record.tint == std::array<uint16_t, 4>{0x7BFF, 0x3800, 0, 0x3C00});
    CHECK(record.row_and_flags == (5 << 8 | SCONCE_SPRITE_FLIP_Y));
    CHECK(record.layers == 6);
}

TEST_CASE("a sprite with a number that is not finite is culled") {
    const Pack with = GENERATE(Pack(pack_sprites), Pack(pack_sprites_plainly));
    const float bad = GENERATE(NAN, INFINITY, -INFINITY);

    const Outcome outcome = pack(with, {{.texture = {1}, .x = bad},
                                        {.texture = {1}, .y = bad},
                                        {.texture = {1}, .width = bad},
                                        {.texture = {1}, .height = bad, .rotation = 1},
                                        {.texture = {1}, .origin = {bad, 0}},
                                        {.texture = {1}, .rotation = bad},
                                        {.texture = {1}, .skew = bad}});

    CHECK(outcome.packed.read == 7);
    CHECK(outcome.records.empty());
}

TEST_CASE("packing stops before a texture that is unknown or on other pages") {
    const Pack with = GENERATE(Pack(pack_sprites), Pack(pack_sprites_plainly));
    const uint64_t other = GENERATE(uint64_t{0}, uint64_t{3}, uint64_t{9}, UINT64_MAX);

    const Outcome outcome =
        pack(with, {{.texture = {1}}, {.texture = {2}}, {.texture = {other}}, {.texture = {1}}});

    CHECK(outcome.packed.read == 2);
    CHECK(outcome.records.size() == 2);
}

TEST_CASE("blocks on a page are aligned and never overlap, however they come and go") {
    Random random(GENERATE(1U, 2U, 3U));
    PageLayout layout(1024);
    std::vector<sconce_rect> blocks;

    for (int step = 0; step < 2000; ++step) {
        if (!blocks.empty() && random.below(5) < 2) {
            std::swap(blocks[random.below(static_cast<int>(blocks.size()))], blocks.back());
            layout.remove(blocks.back());
            blocks.pop_back();
            continue;
        }

        const int alignment = 1 << random.below(5);
        const auto block = layout.place(alignment * (1 + random.below(8)),
                                        alignment * (1 + random.below(8)), alignment);
        if (block) {
            REQUIRE((block->x % alignment == 0 && block->y % alignment == 0));
            REQUIRE((block->x + block->width <= layout.width() &&
                     block->y + block->height <= layout.height()));
            REQUIRE(std::none_of(blocks.begin(), blocks.end(),
                                 [&](const sconce_rect& other) { return meet(*block, other); }));
            blocks.push_back(*block);
        }
    }

    CHECK(blocks.size() > 100);
    for (const sconce_rect& block : blocks) {
        layout.remove(block);
    }
    CHECK(layout.width() == PageLayout::first_side);
}

TEST_CASE("equal blocks fill a page to the last texel") {
    PageLayout layout(512);
    int placed = 0;
    while (layout.place(64, 64, 16)) {
        ++placed;
    }
    CHECK(placed == 64);
}
