/// What other plugins tell a project's import and export.
#ifndef SCONCE_PROJECT_HOOKS_H
#define SCONCE_PROJECT_HOOKS_H

#include <sconce/scenes.h>

/// Contribute this to have texts that are not saved yet count as uses, from which the settings of
/// a new file are guessed.
typedef struct sconce_drafts {
    uint32_t size SCONCE_OR(sizeof(sconce_drafts));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes, in one write each, the path of every source or .meta that has such a text.
    sconce_status (*list)(void* self, sconce_writer paths);
    sconce_status (*text)(void* self, const char* path, sconce_writer out);
} sconce_drafts;
SCONCE_INTERFACE(sconce_drafts, "sconce.drafts", 1)

/// Contribute this for faults that loading a scene does not show, and drawing it would.
typedef struct sconce_scene_check {
    uint32_t size SCONCE_OR(sizeof(sconce_scene_check));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Whatever it reports, even as a warning, stops an export. Touches no GPU.
    sconce_status (*check)(void* self, const sconce_scenes* scenes, sconce_scene scene);
} sconce_scene_check;
SCONCE_INTERFACE(sconce_scene_check, "sconce.scene_check", 1)

#endif
