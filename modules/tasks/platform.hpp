#pragma once

#include <cstdint>

namespace sconce::tasks {

/// The cores on which this process may run; at least 1.
uint32_t usable_cores();

} // namespace sconce::tasks
