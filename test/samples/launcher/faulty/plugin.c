/* A plugin with the fault that the variable FAULT names, or with none. */
#include <sconce/assets.h>
#include <sconce/commands.h>
#include <sconce/components.h>
#include <sconce/diagnostics.h>
#include <sconce/importers.h>
#include <sconce/plugin.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int has(const char* fault) {
    const char* chosen = getenv("FAULT");
    return chosen != NULL && strcmp(chosen, fault) == 0;
}

static void crash(void) {
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

static sconce_status list_a_blank_asset(void* self, const sconce_invocation* invocation) {
    static const char result[] = "{\"assets\": [{}]}";
    (void)self;
    return invocation->result.write(invocation->result.self, result, sizeof result - 1);
}

static sconce_status contribute_nulls(sconce_context* context) {
    static const sconce_builtin builtins[] = {{NULL, "Mine", "{}", 2},
                                              {"material", NULL, "{}", 2},
                                              {"include", NULL, "{}", 2},
                                              {"material", "Metal", NULL, 2}};
    static const sconce_code codes[] = {{NULL, "A cause.", "A fix."}, {"BAD001", NULL, NULL}};
    static const sconce_builtins some_builtins = {sizeof some_builtins, 4, builtins};
    static const sconce_builtins no_builtins = {sizeof no_builtins, 1, NULL};
    static const sconce_codes some_codes = {sizeof some_codes, 2, codes};
    static const sconce_codes no_codes = {sizeof no_codes, 1, NULL};

    return sconce_contribute(context, sconce_builtins_interface(), &some_builtins) ||
           sconce_contribute(context, sconce_builtins_interface(), &no_builtins) ||
           sconce_contribute(context, sconce_codes_interface(), &some_codes) ||
           sconce_contribute(context, sconce_codes_interface(), &no_codes);
}

static sconce_status contribute(sconce_context* context) {
    static const sconce_importer importer = {.size = sizeof importer, .kind = "thing"};
    static const sconce_command command = {.size = sizeof command, .name = "bare"};
    static const sconce_component component = {.size = sizeof component, .name = "A.B"};
    static const sconce_system system = {.size = sizeof system, .component = "Absent"};
    static const sconce_command assets = {.size = sizeof assets,
                                          .name = "assets",
                                          .summary = "List the assets wrongly",
                                          .schema = "{\"type\": \"object\"}",
                                          .run = list_a_blank_asset};

    return (has("nulls") && contribute_nulls(context)) ||
           (has("assets") && sconce_contribute(context, sconce_command_interface(), &assets)) ||
           (has("importer") &&
            sconce_contribute(context, sconce_importer_interface(), &importer)) ||
           (has("command") && sconce_contribute(context, sconce_command_interface(), &command)) ||
           (has("component") &&
            sconce_contribute(context, sconce_component_interface(), &component)) ||
           (has("system") && sconce_contribute(context, sconce_system_interface(), &system));
}

static sconce_status start(sconce_context* context, void** state) {
    static int starts = 0;
    *state = NULL;
    puts("A plugin may print.");

    if (has("crash")) {
        crash();
    }
    if (has("exit")) {
        exit(0);
    }
    while (has("hang")) {
        pause();
    }
    if ((has("global") && starts++ > 0) ||
        (has("undeclared") && SCONCE_FIND(context, assets) == NULL)) {
        return SCONCE_FAILED;
    }
    return contribute(context);
}

static void stop(void* state) {
    (void)state;
    if (has("stop")) {
        crash();
    }
}

const sconce_plugin* sconce_plugin_entry(void) {
    static const sconce_plugin sound = {sizeof(sconce_plugin), SCONCE_ABI, start, stop};
    static const sconce_plugin newer = {sizeof(sconce_plugin), SCONCE_ABI + 1, start, stop};
    return has("abi") ? &newer : &sound;
}
