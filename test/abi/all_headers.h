// Every header that has an _INIT macro, some of them through others.
#include <sconce/casters.h>
#include <sconce/documents.h>
#include <sconce/gpu.h>
#include <sconce/graphs.h>
#include <sconce/importers.h>
#include <sconce/scene_trees.h>
#include <sconce/sconce.h>
#include <sconce/texels.h>
