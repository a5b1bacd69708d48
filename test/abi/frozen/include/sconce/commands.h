/// Commands: what the launcher offers on its command line, and as MCP tools.
#ifndef SCONCE_COMMANDS_H
#define SCONCE_COMMANDS_H

#include <sconce/base.h>

/// What `run` returns, after reporting why, when the fault is in how the command was called.
#define SCONCE_WRONG_USAGE 64

/// An error whose key starts with this is in a file that is being watched. Once it has been
/// cleared, it no longer counts as a failure of the command.
#define SCONCE_MENDABLE_KEY "reload/"

typedef struct sconce_invocation {
    uint32_t size;
    /// Whether more commands may follow in this context, as over MCP. Edits then stay unsaved.
    uint32_t lasting;
    const char* arguments; ///< A JSON object that fits the schema, with its defaults filled in.
    sconce_writer result;  ///< Takes one JSON object, on failure too; or nothing.
    sconce_writer text;    ///< Takes the same for people to read.
    void* self;
    /// Whether the user has asked to stop. Long work asks often, and leaves nothing half-written.
    uint32_t (*cancelled)(void* self);
    /// Tells how far long work has come.
    void (*progress)(void* self, uint32_t done, uint32_t total);
    /// Tells of a PNG file that has been written. Over MCP the last one comes back as an image.
    void (*picture)(void* self, const char* path);
} sconce_invocation;

#define SCONCE_COMMAND_WINDOW 1U    ///< It opens a window, so it is no MCP tool.
#define SCONCE_COMMAND_LASTING 2U   ///< It is offered only where invocations are `lasting`.
#define SCONCE_COMMAND_READ_ONLY 4U ///< It changes no file and no document.

/// Contribute this to add a command.
typedef struct sconce_command {
    uint32_t size SCONCE_OR(sizeof(sconce_command));
    uint32_t flags SCONCE_OR(0);
    void* self;
    const char* name; ///< One word, or several for a subcommand: "shader compile".
    const char* summary;
    /// A JSON Schema of type "object". Each property, say "toneMap", becomes a flag, `--tone-map`;
    /// or with `"x-positional": true` an argument. `"x-short": "o"` adds `-o`. Over MCP a string
    /// counts as a path that is written, which must lie in the project, unless it has an "enum",
    /// or its `"x-path"` is "read" or "none". "picture" is a written PNG that a client need not
    /// name.
    const char* schema;

    sconce_status (*run)(void* self, const sconce_invocation* invocation);
} sconce_command;
SCONCE_INTERFACE(sconce_command, "sconce.command", 1)

#endif
