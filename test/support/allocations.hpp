#pragma once

#include <cstddef>

namespace sconce::test {

/// How often `operator new` has been called, by any thread and in any plugin. Linking
/// `test_allocations` replaces the program's allocation functions.
size_t allocations();

} // namespace sconce::test
