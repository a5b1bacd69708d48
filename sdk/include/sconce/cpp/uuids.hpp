/// UUIDs (RFC 9562), in lower case.
#pragma once

#include <sconce/cpp/digest.hpp>

namespace sconce {

/// The bits, with the marks of that version.
std::string uuid_of(Digest bits, uint64_t version);

std::string new_uuid();

} // namespace sconce
