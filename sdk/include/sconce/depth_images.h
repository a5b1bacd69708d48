/// Images that are a depth buffer and nothing else.
#ifndef SCONCE_DEPTH_IMAGES_H
#define SCONCE_DEPTH_IMAGES_H

#include <sconce/gpu.h>

/// For `create_image` alone. A pass on it takes `clear_depth`, and draws with `SCONCE_DEPTH_ONLY`.
/// A shader reads its 24 bits as red, from 0 to 1 and unfiltered.
#define SCONCE_FORMAT_DEPTH 16

#endif
