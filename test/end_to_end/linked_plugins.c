/* Lists its plugins, and whether each has started. Its arguments are plugin folders. */
#include <sconce/context.h>

#include <stdio.h>

int main(int count, char** arguments) {
    sconce_options options = SCONCE_OPTIONS_INIT;
    options.plugin_paths = count > 1 ? (const char* const*)arguments + 1 : NULL;
    sconce_context* sconce = sconce_create(&options);

    for (size_t index = 0; sconce_plugin_at(sconce, index) != NULL; ++index) {
        const sconce_plugin_info* plugin = sconce_plugin_at(sconce, index);
        printf("%s %u\n", plugin->name, plugin->loaded);
    }
    sconce_destroy(sconce);
    return 0;
}
