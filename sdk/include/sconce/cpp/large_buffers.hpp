/// Memory for images and artifacts. Taking megabytes from the system one small page at a time costs
/// more than copying into them does, so these ask for huge pages.
#pragma once

#include <sconce/base.h>

#include <vector>

namespace sconce {

/// As `bytes.reserve`.
void reserve_large(std::vector<uint8_t>& bytes, size_t size);
/// As `append_to`.
sconce_writer append_to_large(std::vector<uint8_t>& bytes);

} // namespace sconce
