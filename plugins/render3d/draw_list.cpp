#include "draw_list.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>

namespace sconce::render3d {
namespace {

/// In a record, the side of its triangles that is left out.
constexpr uint32_t without_fronts = 1;
constexpr uint32_t without_backs = 2;

/// A number that sorts as the float does.
uint32_t sortable(float number) {
    uint32_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
}

} // namespace

bool is_outside(const Box& box, float margin, const sconce_open_space& space) {
    return std::any_of(std::begin(space.planes), std::end(space.planes),
                       [&](const float* plane) { return box.behind(plane, margin); });
}

float margin_of(const sconce_material_info& info, uint32_t override_mask) {
    const bool overridden = info.expand_instance != SCONCE_NOT_INSTANCE &&
                            (override_mask >> info.expand_instance & 1) != 0;
    return info.moves != 0 || overridden ? INFINITY : info.expand;
}

bool casts(const MeshBatch& batch, const sconce_material_info& info) {
    return batch.mode == MeshMode::triangles && info.alpha_mode != SCONCE_ALPHA_BLEND;
}

void DrawList::build(const Submissions& submissions, const sconce_open_space& space, bool plain) {
    rank_looks(submissions.looks());

    _items.clear();
    _seen_count = 0;
    for (uint32_t number = 0; const Instance& instance : submissions.instances()) {
        const bool spared =
            _audience == Audience::light && (instance.flags & SCONCE_MESH_CASTS_NO_SHADOW) != 0;
        if ((instance.layers & space.layers) != 0 && !spared &&
            (plain || !is_outside(instance.box, _greatest_margin, space))) {
            const size_t before = _items.size();
            add_items(submissions, number, space, !plain);
            _seen_count += _items.size() > before ? 1 : 0;
        }
        ++number;
    }
    std::sort(_items.begin(), _items.end(), [](const Item& a, const Item& b) {
        return std::tie(a.state, a.turn, a.batch) < std::tie(b.state, b.turn, b.batch);
    });

    _draws.clear();
    _records.clear();
    for (const Item& item : _items) {
        add_records(submissions, item, !plain);
    }
}

void DrawList::rank_looks(std::span<const Look> looks) {
    _by_rank.resize(looks.size());
    std::iota(_by_rank.begin(), _by_rank.end(), 0);
    std::sort(_by_rank.begin(), _by_rank.end(), [&](uint32_t a, uint32_t b) {
        return std::tie(looks[a].info.alpha_mode, looks[a].info.shader, a) <
               std::tie(looks[b].info.alpha_mode, looks[b].info.shader, b);
    });

    _ranks.resize(looks.size());
    _greatest_margin = 0;
    for (uint32_t rank = 0; rank < looks.size(); ++rank) {
        _ranks[_by_rank[rank]] = rank;
        _greatest_margin = std::max(_greatest_margin, margin_of(looks[rank].info, UINT32_MAX));
    }
}

void DrawList::add_items(const Submissions& submissions, uint32_t number,
                         const sconce_open_space& space, bool culls) {
    const Instance& instance = submissions.instances()[number];
    const std::span<const MeshBatch> batches = submissions.mesh(instance.mesh).artifact().batches;
    const bool one_box = batches.size() == 1 || instance.joints != 0 || instance.weights != 0;
    const glm::vec3 back(space.to_camera[2], space.to_camera[6], space.to_camera[10]);

    for (uint32_t index = 0; index < batches.size(); ++index) {
        const MeshBatch& batch = batches[index];
        const SlotUse& use = submissions.use(instance, batch.slot);
        const sconce_material_info& info = submissions.looks()[use.look].info;
        const Box box = one_box ? instance.box : Box::of(batch.bounds).moved_by(instance.matrix);
        if (batch.index_count == 0 || (_audience == Audience::light && !casts(batch, info)) ||
            (culls && is_outside(box, margin_of(info, submissions.override_mask(use)), space))) {
            continue;
        }

        // Numbers that pass their bits here only cost draws: `add_records` compares them whole.
        const bool blended = info.alpha_mode == SCONCE_ALPHA_BLEND;
        const uint64_t state = uint64_t{_ranks[use.look]} << 40 | uint64_t{instance.mesh} << 18 |
                               (index & 0x1ffffU) << 1 | (instance.mirrored ? 1U : 0U);
        const float nearness = glm::dot(back, box.center);
        const uint64_t depth = sortable(blended ? nearness : -nearness);
        _items.push_back({blended ? UINT64_MAX : state, depth << 32 | number, index});
    }
}

void DrawList::add_records(const Submissions& submissions, const Item& item, bool joins) {
    const Instance& instance = submissions.instances()[static_cast<uint32_t>(item.turn)];
    const MeshBatch& batch = submissions.mesh(instance.mesh).artifact().batches[item.batch];
    const SlotUse& use = submissions.use(instance, batch.slot);

    const auto continues = [&](const Draw& draw) {
        return draw.look == use.look && draw.mesh == instance.mesh && draw.batch == item.batch &&
               draw.mirrored == instance.mirrored;
    };
    if (!joins || _draws.empty() || !continues(_draws.back())) {
        _draws.push_back({use.look, instance.mesh, item.batch, instance.mirrored,
                          static_cast<uint32_t>(_records.size())});
    }

    const glm::mat4x3& matrix = instance.matrix;
    Record record{{{{matrix[0].x, matrix[1].x, matrix[2].x, matrix[3].x},
                    {matrix[0].y, matrix[1].y, matrix[2].y, matrix[3].y},
                    {matrix[0].z, matrix[1].z, matrix[2].z, matrix[3].z}}},
                  instance.layers,
                  use.overrides,
                  instance.joints,
                  instance.weights << 2};

    // Glass shows its far side through its near side, so the backs go first.
    const sconce_material_info& info = submissions.looks()[use.look].info;
    if (info.alpha_mode == SCONCE_ALPHA_BLEND && info.double_sided != 0 &&
        batch.mode == MeshMode::triangles) {
        _records.emplace_back(record).weights_and_side |= without_fronts;
        record.weights_and_side |= without_backs;
    }
    _records.push_back(record);

    Draw& draw = _draws.back();
    draw.record_count = static_cast<uint32_t>(_records.size()) - draw.first_record;
    draw.override_mask |= submissions.override_mask(use);
    draw.skins = draw.skins || instance.joints != 0;
    draw.morphs = draw.morphs || instance.weights != 0;
}

} // namespace sconce::render3d
