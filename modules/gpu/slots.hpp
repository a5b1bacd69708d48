#pragma once

#include <sconce/cpp/error.hpp>
#include <sconce/gpu.h>

#include <map>
#include <vector>

namespace sconce::gpu {

/// What is bound under one name.
struct Slot {
    sconce_image image{};
    uint32_t sampling = 0;
    bool hint = true;

    std::vector<uint8_t> block;
    /// Where the block was last uploaded to. A lap of 0 means that it has changed since.
    uint64_t lap = 0;
    size_t offset = 0;
    size_t uploaded_size = 0;
};

class Slots {
public:
    uint32_t number_of(std::string_view name) {
        const auto [entry, added] =
            _numbers.emplace(std::string(name), static_cast<uint32_t>(_slots.size()));
        if (added) {
            _slots.emplace_back();
        }
        return entry->second;
    }

    Slot& operator[](uint32_t number) {
        if (number >= _slots.size()) {
            misuse("the slot's number did not come from this device");
        }
        return _slots[number];
    }

private:
    std::map<std::string, uint32_t> _numbers;
    std::vector<Slot> _slots;
};

} // namespace sconce::gpu
