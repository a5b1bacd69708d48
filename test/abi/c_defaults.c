// Each struct as a C compiler initialises it.
#include "all_headers.h"

#define INITIALISER(type, macro)                                                                   \
    const type c_##type = macro;                                                                   \
    const size_t c_size_of_##type = sizeof(type);
#include "initialisers.def"
