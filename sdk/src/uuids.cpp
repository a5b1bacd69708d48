#include <sconce/cpp/uuids.hpp>

#include <cerrno>
#include <system_error>

#include <unistd.h>

namespace sconce {

std::string uuid_of(Digest bits, uint64_t version) {
    bits.high = (bits.high & ~uint64_t{0xF000}) | version << 12;
    bits.low = bits.low >> 2 | uint64_t{1} << 63;

    std::string text = bits.text();
    for (const size_t place : {8, 13, 18, 23}) {
        text.insert(place, 1, '-');
    }
    return text;
}

std::string new_uuid() {
    constexpr uint64_t random_version = 4;
    Digest bits;
    if (getentropy(&bits, sizeof bits) != 0) {
        throw std::system_error(errno, std::generic_category(), "no random id can be made");
    }
    return uuid_of(bits, random_version);
}

} // namespace sconce
