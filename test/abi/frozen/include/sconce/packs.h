/// Packs: a project's artifacts in one file, which needs no importer or compiler.
#ifndef SCONCE_PACKS_H
#define SCONCE_PACKS_H

#include <sconce/base.h>

SCONCE_HANDLE(sconce_pack);

typedef struct sconce_packs {
    uint32_t size SCONCE_OR(sizeof(sconce_packs));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Maps the pack at `path`, which then stands for its project's folder at `folder`: mounted at
    /// "game", it answers "game/assets/hero.png", and its ids. A null `folder` is `path`. Packs are
    /// asked before any other source, the last mounted first.
    sconce_status (*mount)(void* self, const char* path, const char* folder, sconce_pack* out);
    /// Assets that are held stay good.
    sconce_status (*unmount)(void* self, sconce_pack pack);
    /// Writes the path of the scene that the project starts with.
    sconce_status (*main_scene)(void* self, sconce_pack pack, sconce_writer path);
    /// Checks every checksum, as `acquire` does for one asset, and writes a JSON object that
    /// describes the pack.
    sconce_status (*describe)(void* self, sconce_pack pack, sconce_writer out);
    /// Whether the file starts as a pack does. It need not exist.
    sconce_status (*recognise)(void* self, const char* path, uint32_t* is_pack);
} sconce_packs;
SCONCE_INTERFACE(sconce_packs, "sconce.packs", 1)

#endif
