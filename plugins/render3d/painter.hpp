#pragma once

#include "draw_list.hpp"

namespace sconce::render3d {

/// Hands draw lists to the device.
class Painter {
public:
    Painter(Context context, Audience audience);

    /// Outside a pass. It replaces what the last call uploaded.
    void upload(const Submissions& submissions, const DrawList& list, uint32_t device_generation);
    /// In a pass, for the list that was last uploaded. Goes on after a failure, and then fails.
    void paint(const Submissions& submissions, const DrawList& list, sconce_stats& stats) const;

private:
    void bind_hints(const Draw& draw, const sconce_material_info& info) const;
    void paint(const Submissions& submissions, const Draw& draw, sconce_stats& stats) const;

    Context _context;
    Audience _audience;
    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    uint32_t _block_slot;
    uint32_t _skin_slot;
    uint32_t _morph_slot;
    uint32_t _discard_slot;
    std::array<uint32_t, SCONCE_MAX_INSTANCE_PARAMETERS> _override_slots{};
    DataImage _words;
    Owned<sconce_buffer> _records;
    size_t _record_bytes = 0;
};

} // namespace sconce::render3d
