#include "allocations.hpp"

#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<size_t> count;
std::atomic<size_t> blocks;
std::atomic<size_t> bytes;

/// Any stronger order would hide races from ThreadSanitizer.
constexpr auto relaxed = std::memory_order_relaxed;

} // namespace

size_t sconce::test::allocations() {
    return count;
}

sconce::test::Heap sconce::test::heap_in_use() {
    return {blocks, bytes};
}

[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
    void* memory = std::malloc(std::max<size_t>(size, 1));
    count.fetch_add(1, relaxed);
    blocks.fetch_add(memory != nullptr ? 1 : 0, relaxed);
    bytes.fetch_add(malloc_usable_size(memory), relaxed);
    return memory;
}

void* operator new(size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    blocks.fetch_sub(memory != nullptr ? 1 : 0, relaxed);
    bytes.fetch_sub(malloc_usable_size(memory), relaxed);
    std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
    operator delete(memory);
}
