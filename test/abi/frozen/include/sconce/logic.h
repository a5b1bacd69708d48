/// Game logic: how a plugin changes a scene as time passes and keys are pressed. A host plays a
/// copy of a scene by calling each contribution; `sconce/cpp/play.hpp` does that for it.
#ifndef SCONCE_LOGIC_H
#define SCONCE_LOGIC_H

#include <sconce/scenes.h>
#include <sconce/windows.h>

/// Steps are of one length, so the same events in the same steps give the same game.
#define SCONCE_STEPS_PER_SECOND 60

/// Contribute this to play scenes. Each call runs on the context's thread, between frames, and
/// may change the scene. Several scenes may be played at once.
typedef struct sconce_logic {
    uint32_t size SCONCE_OR(sizeof(sconce_logic));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Begins to play a scene whose time is 0. Returns `SCONCE_NOT_FOUND`, with no diagnostic, for
    /// one that it has nothing to do in. Unless it succeeds, no other call is made for that scene.
    sconce_status (*start)(void* self, sconce_scene scene);
    /// Takes what the player has done since the last step, in order.
    sconce_status (*event)(void* self, sconce_scene scene, const sconce_event* event);
    /// Moves the game on by one step, which ends at `time` by the scene's clock. Give moving nodes
    /// previous poses, since frames are drawn between steps.
    sconce_status (*step)(void* self, sconce_scene scene, double time);
    /// Drops what is kept for the scene, which still exists.
    sconce_status (*stop)(void* self, sconce_scene scene);
} sconce_logic;
SCONCE_INTERFACE(sconce_logic, "sconce.logic", 1)

#endif
