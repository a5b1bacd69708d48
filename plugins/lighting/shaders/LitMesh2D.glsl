#include "Lit.glsl"
