#pragma once

#include "submissions.hpp"

namespace sconce::render3d {

/// A light sees only the depths of what casts shadows.
enum class Audience : uint8_t { camera, light };

bool is_outside(const Box& box, float margin, const sconce_open_space& space);
/// How far beyond its mesh a material may draw.
float margin_of(const sconce_material_info& info, uint32_t override_mask);
bool casts(const MeshBatch& batch, const sconce_material_info& info);

/// What the vertex stage is given for each instance of a draw.
struct Record {
    std::array<std::array<float, 4>, 3> rows;
    uint32_t layers;
    uint32_t overrides;
    uint32_t joints;
    uint32_t weights_and_side;
};

/// One batch of one mesh, for a run of records.
struct Draw {
    uint32_t look = 0;
    uint32_t mesh = 0;
    uint32_t batch = 0;
    bool mirrored = false;
    uint32_t first_record = 0;
    uint32_t record_count = 0;

    /// What any of its records needs.
    uint32_t override_mask = 0;
    bool skins = false;
    bool morphs = false;
};

/// What one point of view sees of a camera's submissions, in the order of drawing: the opaque by
/// shader, material and mesh, and within those from the front; then the blended, from the back.
class DrawList {
public:
    explicit DrawList(Audience audience) : _audience(audience) {}

    /// `plain` culls nothing, and gives each record a draw of its own.
    void build(const Submissions& submissions, const sconce_open_space& space, bool plain);

    [[nodiscard]] std::span<const Draw> draws() const { return _draws; }
    [[nodiscard]] std::span<const Record> records() const { return _records; }
    /// How many instances have a part in it.
    [[nodiscard]] uint32_t seen_count() const { return _seen_count; }

private:
    /// One batch of one instance.
    struct Item {
        uint64_t state; ///< All blended items have the same.
        uint64_t turn;  ///< Its depth, then its instance.
        uint32_t batch;
    };

    void rank_looks(std::span<const Look> looks);
    void add_items(const Submissions& submissions, uint32_t number, const sconce_open_space& space,
                   bool culls);
    void add_records(const Submissions& submissions, const Item& item, bool joins);

    Audience _audience;
    std::vector<uint32_t> _by_rank;
    std::vector<uint32_t> _ranks;
    float _greatest_margin = 0;
    std::vector<Item> _items;
    std::vector<Draw> _draws;
    std::vector<Record> _records;
    uint32_t _seen_count = 0;
};

} // namespace sconce::render3d
