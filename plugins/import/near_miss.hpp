#pragma once

#include <string>

namespace sconce::import {

/// A file whose path differs from `path` only by case or a slip of the keys; empty if none does.
std::string find_near_miss(const std::string& path);

} // namespace sconce::import
