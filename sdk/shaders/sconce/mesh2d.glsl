// The mesh2d domain. A mesh's triangles are drawn by the program that draws sprites, so the two
// share batches. sconce_local is the mesh's texture coordinate, and sconce_sample() takes in its
// vertex colour.

#include "sconce/sprite.glsl"
