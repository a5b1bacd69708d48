#include <sconce/cpp/large_buffers.hpp>

#include <algorithm>
#include <exception>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace sconce {

void reserve_large(std::vector<uint8_t>& bytes, size_t size) {
    if (size <= bytes.capacity()) {
        return;
    }
    bytes.reserve(size);

#if defined(__linux__)
    constexpr size_t huge_page = size_t{2} << 20;
    const size_t skipped = -reinterpret_cast<uintptr_t>(bytes.data()) % huge_page;
    if (size >= skipped + huge_page) {
        madvise(bytes.data() + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
}

sconce_writer append_to_large(std::vector<uint8_t>& bytes) {
    return {&bytes, [](void* self, const void* more, size_t size) -> sconce_status {
                try {
                    auto& all = *static_cast<std::vector<uint8_t>*>(self);
                    if (size > all.capacity() - all.size()) {
                        reserve_large(all, all.size() + std::max(size, all.size()));
                    }
                    const auto* first = static_cast<const uint8_t*>(more);
                    all.insert(all.end(), first, first + size);
                    return SCONCE_OK;
                } catch (const std::exception&) {
                    return SCONCE_TOO_LARGE;
                }
            }};
}

} // namespace sconce
