#pragma once

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

namespace sconce {

/// The nearest double to a JSON number, in any locale. Nothing for one that is out of range.
inline std::optional<double> read_decimal(std::string_view digits) {
#ifdef __EMSCRIPTEN__
    // Its C++ library reads only integers, and its C library has only the one locale.
    errno = 0;
    const double value = std::strtod(std::string(digits).c_str(), nullptr);
    const bool read = errno != ERANGE || std::fpclassify(value) == FP_SUBNORMAL;
#else
    double value = 0;
    const bool read = std::from_chars(digits.begin(), digits.end(), value).ec == std::errc();
#endif
    return read ? std::optional(value) : std::nullopt;
}

} // namespace sconce
