#include "process.hpp"

#include <sconce/cpp/digest.hpp>

#include <array>
#include <cerrno>
#include <csignal>

#include <unistd.h>

namespace sconce::authoring {

Process Process::current() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return {digest_of(name.data()).text(), getpid()};
}

bool Process::has_ended() const {
    return host == current().host && kill(static_cast<pid_t>(id), 0) != 0 && errno == ESRCH;
}

} // namespace sconce::authoring
