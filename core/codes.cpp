#include "codes.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::core {
namespace {

constexpr sconce_code table[] = {
    {"PLG001", "A plugin's manifest cannot be read, is not valid JSON, or lacks a field.",
     "Correct plugin.json. It needs a name, a version and a library."},
    {"PLG002", "A plugin's library is missing or damaged, or is not a Sconce plugin.",
     "Build or install the plugin again, with the libraries that it links."},
    {"PLG003", "A plugin was built for another version of the ABI.",
     "Build the plugin against this SDK, or use the Sconce that it was built for."},
    {"PLG004", "A plugin's start-up failed. Nothing of it stays registered.",
     "See what the plugin reported before this, or leave it out."},
    {"PLG005", "A service is needed that no loaded plugin provides.",
     "Install its provider, or stop leaving it out. `sconce plugins` lists the providers."},
    {"PLG006", "Plugins require each other, so none of them can start first.",
     "Move one of the requirements to \"optional\", or make it a contribution."},
    {"PLG007", "What a plugin provides differs from its manifest, or has a provider already.",
     "List under \"provides\" exactly the services that the plugin registers."},
    {"PLG008", "A manifest has a field that Sconce does not know.", "Correct or remove the field."},
    {"PLG009", "A plugin folder, or a plugin that should be left out, is not there.",
     "Correct the path or the name."},
    {"PLG010", "The program passed a bad argument, or made a call out of turn.",
     "Correct the call. Its header gives the rules."},
    {"PLG011", "A handle is null, destroyed, of another kind, or from another context.",
     "Use a handle only in the context that gave it, and not after destroying it."},
    {"PLG012", "A call ran out of memory, or met a fault that it did not expect.",
     "Free some memory. If that is not the cause, tell the plugin's author."},
};

} // namespace

constinit const sconce_codes codes = code_table(table);

} // namespace sconce::core
