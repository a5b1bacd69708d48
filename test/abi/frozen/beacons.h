#ifndef FROZEN_BEACONS_H
#define FROZEN_BEACONS_H

#include <sconce/base.h>

/// The frozen plugin's service.
typedef struct frozen_beacons {
    uint32_t size;
    uint32_t drawn; ///< How many it has submitted.
} frozen_beacons;
SCONCE_INTERFACE(frozen_beacons, "frozen.beacons", 1)

#endif
