#pragma once

#include <cstddef>

namespace sconce::test {

struct Heap {
    size_t blocks = 0;
    size_t bytes = 0;
};

/// What `operator new` has given and `operator delete` has not taken. Link `test_allocations`.
Heap heap_in_use();

} // namespace sconce::test
