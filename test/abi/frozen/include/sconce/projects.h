/// A project: a folder with `sconce.json` and `assets/`, whose files have ids and are cooked into
/// `.cache/`. While one is open, it answers the references to its files.
#ifndef SCONCE_PROJECTS_H
#define SCONCE_PROJECTS_H

#include <sconce/base.h>

/// How long work tells of itself. Both are called on the context's thread, and may be null.
typedef struct sconce_progress {
    void* self SCONCE_OR(0);
    uint32_t (*cancelled)(void* self) SCONCE_OR(0);
    void (*advance)(void* self, uint32_t done, uint32_t total) SCONCE_OR(0);
} sconce_progress;

#define SCONCE_IMPORT_FULL 1U  ///< Cooks what has not changed, too.
#define SCONCE_IMPORT_QUIET 2U ///< A file's faults are kept until its asset is asked for.

typedef struct sconce_import {
    uint32_t size SCONCE_OR(sizeof(sconce_import));
    uint32_t flags SCONCE_OR(0);
    /// If not null, only this source is counted and reported, and `FULL` applies to it alone.
    const char* path SCONCE_OR(0);
    sconce_progress progress SCONCE_OR(0, 0, 0);
} sconce_import;
#define SCONCE_IMPORT_INIT SCONCE_BRACES(sizeof(sconce_import), 0, 0, {0, 0, 0})

/// Of source files.
typedef struct sconce_import_counts {
    uint32_t imported;
    uint32_t cached;
    uint32_t failed;
} sconce_import_counts;

typedef struct sconce_projects {
    uint32_t size SCONCE_OR(sizeof(sconce_projects));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes the folder of the project that `path` is, or lies in. Else returns
    /// `SCONCE_NOT_FOUND`, with no diagnostic.
    sconce_status (*find)(void* self, const char* path, sconce_writer folder);
    /// Opens the project that `path` is, or lies in, in place of any other. Runs none of its code
    /// and writes nothing; the first use of an asset imports what has changed.
    sconce_status (*open)(void* self, const char* path);
    sconce_status (*close)(void* self);
    /// Writes the open project's folder. With none open it is `SCONCE_NOT_FOUND`, with no
    /// diagnostic; all the calls below then fail with one.
    sconce_status (*root)(void* self, sconce_writer folder);
    /// Writes the path of the scene that `sconce.json` names.
    sconce_status (*main_scene)(void* self, sconce_writer path);

    /// The next two import what has changed, quietly. They return `SCONCE_NOT_FOUND`, with no
    /// diagnostic, for what the project does not have. A sub-asset's path ends with "#name".
    sconce_status (*path_of)(void* self, const char* id, sconce_writer path);
    sconce_status (*id_of)(void* self, const char* path, sconce_writer id);

    /// Cooks what has changed. Fails if any file does, or when cancelled, and still fills in
    /// `counts`. Either argument may be null.
    sconce_status (*import_files)(void* self, const sconce_import* import,
                                  sconce_import_counts* counts);
    /// Imports, checks every reference, and writes a pack. `progress` may be null.
    sconce_status (*export_pack)(void* self, const char* path, const sconce_progress* progress);

    /// For an editor that imports in another context, to be called whenever that has ended. From
    /// the first call on, this context waits for no import: while one runs, a changed file is
    /// cooked where it lies, or if it is large, is given as it was. The next call has `assets`
    /// reload what was answered so.
    sconce_status (*follow)(void* self);
} sconce_projects;
SCONCE_INTERFACE(sconce_projects, "sconce.projects", 1)

/// Contribute this to stop an export while there are changes that the disk does not have.
typedef struct sconce_unsaved_work {
    uint32_t size SCONCE_OR(sizeof(sconce_unsaved_work));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Writes, in one write each, the path of every file with such changes.
    sconce_status (*list)(void* self, sconce_writer paths);
} sconce_unsaved_work;
SCONCE_INTERFACE(sconce_unsaved_work, "sconce.unsaved_work", 1)

#endif
