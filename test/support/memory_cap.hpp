#pragma once

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>

namespace sconce::test {

/// Lets the process take only so much more address space while it lasts.
class MemoryCap {
public:
    explicit MemoryCap(size_t mebibytes = 32) {
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        getrlimit(RLIMIT_AS, &_before);
        const rlimit capped{pages * getpagesize() + (mebibytes << 20), _before.rlim_max};
        setrlimit(RLIMIT_AS, &capped);
        if (mmap(nullptr, mebibytes << 21, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
            MAP_FAILED) {
            throw std::runtime_error("the memory cap does not hold");
        }
    }
    MemoryCap(const MemoryCap&) = delete;
    MemoryCap& operator=(const MemoryCap&) = delete;
    ~MemoryCap() { setrlimit(RLIMIT_AS, &_before); }

private:
    rlimit _before{};
};

} // namespace sconce::test
