/* A plugin that is built from the frozen headers: a service, a code, and the component "Beacon",
 * whose system shines a light. */
#include "beacons.h"

#include <sconce/components.h>
#include <sconce/lights2d.h>
#include <sconce/plugin.h>

#include <stdlib.h>
#include <string.h>

typedef struct beacon {
    float color[4];
    float power;
} beacon;

typedef struct plugin {
    const sconce_lights2d* lights;
    frozen_beacons service;
    sconce_system system;
} plugin;

static const char* check(const void* data, const char** field) {
    *field = "power";
    return ((const beacon*)data)->power < 0 ? "must be 0 or more" : NULL;
}

static const beacon defaults = {{1, 1, 1, 1}, 0.5F};
static const sconce_field fields[] = {
    {.name = "color", .type = SCONCE_FIELD_COLOR, .offset = offsetof(beacon, color)},
    {.name = "power", .type = SCONCE_FIELD_FLOAT, .offset = offsetof(beacon, power)}};
static const sconce_component component = {.size = sizeof component,
                                           .data_size = sizeof(beacon),
                                           .name = "Beacon",
                                           .defaults = &defaults,
                                           .fields = fields,
                                           .field_count = 2,
                                           .field_stride = sizeof fields[0],
                                           .code = "FRZ001",
                                           .check = check};

static const sconce_code code = {"FRZ001", "A beacon's power is negative.", "Raise it."};
static const sconce_codes codes = {sizeof codes, 1, &code};

static sconce_status extract(void* self, const sconce_extraction* extraction) {
    plugin* state = self;
    sconce_status status = SCONCE_OK;
    for (size_t index = 0; index < extraction->count && status == SCONCE_OK; ++index) {
        const sconce_instance* instance =
            (const void*)((const char*)extraction->instances + index * extraction->stride);
        const beacon* data = instance->data;

        sconce_light2d light = SCONCE_LIGHT2D_INIT;
        light.x = instance->world[4];
        light.y = instance->world[5];
        light.height = 100;
        light.range = 0.5F;
        light.falloff = 0;
        light.intensity = data->power;
        memcpy(light.color, data->color, sizeof light.color);
        status =
            state->lights->submit(state->lights->self, extraction->view, &light, 1, sizeof light);
        ++state->service.drawn;
    }
    return status;
}

static sconce_status start(sconce_context* context, void** out) {
    plugin* state = malloc(sizeof *state);
    if (state == NULL) {
        return SCONCE_FAILED;
    }
    *state = (plugin){
        SCONCE_FIND(context, lights2d),
        {sizeof(frozen_beacons), 0},
        {.size = sizeof(sconce_system), .self = state, .component = "Beacon", .extract = extract}};

    if (state->lights == NULL ||
        sconce_provide(context, frozen_beacons_interface(), &state->service) ||
        sconce_contribute(context, sconce_codes_interface(), &codes) ||
        sconce_contribute(context, sconce_component_interface(), &component) ||
        sconce_contribute(context, sconce_system_interface(), &state->system)) {
        free(state);
        return SCONCE_FAILED;
    }
    *out = state;
    return SCONCE_OK;
}

const sconce_plugin* sconce_plugin_entry(void) {
    static const sconce_plugin descriptor = {sizeof(sconce_plugin), SCONCE_ABI, start, free};
    return &descriptor;
}
