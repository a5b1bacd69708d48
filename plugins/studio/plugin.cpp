#include "shell/studio.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/plugin.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/documents.h>
#include <sconce/projects.h>
#include <sconce/windows.h>

namespace sconce::studio {
namespace {

constexpr sconce_code code_list[] = {
    {"PLG060", "The studio needs a command that no loaded plugin offers.",
     "Load the plugin that offers it. `sconce plugins` says why any was skipped."},
    {"PLG061", "The file that `sconce studio --probe` names cannot be written.",
     "Check that its folder exists, and may be written to."},
};
constexpr sconce_codes codes = code_table(code_list);

constexpr const char* schema = R"({
  "type": "object",
  "properties": {
    "project": {"type": "string", "x-positional": true,
                "description": "The project's folder, or anything in it. Without it, the studio asks"},
    "frames": {"type": "integer", "minimum": 1,
               "description": "Exit after this many frames of the open project"},
    "probe": {"type": "string",
              "description": "Write the widgets' names and places to this file, for a program that drives the studio"}
  }
})";

class Plugin : public Provider {
public:
    explicit Plugin(Context context) : Provider(context) {
        context.contribute(codes);
        context.contribute(_command);
    }

private:
    void run(const sconce_invocation* invocation) const {
        const Json arguments = Json::parse(invocation->arguments, {}, "PLG010");
        const auto text = [&](std::string_view key) {
            const Json* value = arguments.find(key);
            return value != nullptr ? value->string() : "";
        };
        const Json* frames = arguments.find("frames");
        const StudioOptions options{
            .project = text("project"),
            .probe = text("probe"),
            .frames = frames != nullptr ? static_cast<uint64_t>(frames->integer(1, INT32_MAX)) : 0};

        // They are not in the manifest, so that leaving one out troubles no other command.
        static_cast<void>(context().require<sconce_windows>());
        static_cast<void>(context().require<sconce_projects>());
        static_cast<void>(context().require<sconce_documents>());

        const uint64_t drawn = run_studio(context(), *invocation, options);
        write(invocation->result, Json::object({{"frames", drawn}}).dump());
    }

    sconce_command _command{.flags = SCONCE_COMMAND_WINDOW,
                            .self = this,
                            .name = "studio",
                            .summary = "Edit a project in a window",
                            .schema = schema,
                            .run = method<&Plugin::run>};
};

} // namespace
} // namespace sconce::studio

SCONCE_PLUGIN(sconce::studio::Plugin)
