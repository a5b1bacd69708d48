#include "platform.hpp"

#include <sched.h>

namespace sconce::tasks {

uint32_t usable_cores() {
#ifdef __EMSCRIPTEN__
    return 1;
#else
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#endif
}

} // namespace sconce::tasks
