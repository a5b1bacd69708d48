/// All that a game needs. An editor adds `authoring.h`, `documents.h`, `graphs.h` and
/// `scene_trees.h`, and a plugin includes the headers of the interfaces that it uses.
#ifndef SCONCE_SCONCE_H
#define SCONCE_SCONCE_H

#include <sconce/assets.h>
#include <sconce/codecs.h>
#include <sconce/context.h>
#include <sconce/device.h>
#include <sconce/lights2d.h>
#include <sconce/lights3d.h>
#include <sconce/logic.h>
#include <sconce/materials.h>
#include <sconce/meshes.h>
#include <sconce/packs.h>
#include <sconce/picking.h>
#include <sconce/projects.h>
#include <sconce/scenes.h>
#include <sconce/sheets.h>
#include <sconce/sprites.h>
#include <sconce/string_writer.h>
#include <sconce/tasks.h>
#include <sconce/text.h>
#include <sconce/textures.h>
#include <sconce/views.h>
#include <sconce/windows.h>

#endif
