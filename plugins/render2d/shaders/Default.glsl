#include "Unlit.glsl"
