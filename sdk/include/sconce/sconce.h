/// All that a host needs. Plugins include the headers of the interfaces that they use.
#ifndef SCONCE_SCONCE_H
#define SCONCE_SCONCE_H

#include <sconce/assets.h>
#include <sconce/codecs.h>
#include <sconce/context.h>
#include <sconce/device.h>
#include <sconce/lights2d.h>
#include <sconce/materials.h>
#include <sconce/meshes.h>
#include <sconce/packs.h>
#include <sconce/projects.h>
#include <sconce/scenes.h>
#include <sconce/sprites.h>
#include <sconce/tasks.h>
#include <sconce/text.h>
#include <sconce/textures.h>
#include <sconce/views.h>
#include <sconce/windows.h>

#endif
