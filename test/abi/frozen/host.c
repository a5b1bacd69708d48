/* A host that is built from the frozen headers, and runs today's libraries and the frozen plugin.
 * Each light shines straight down with half of one colour, which in sRGB is 188. */
#include "beacons.h"

#include <sconce/context.h>
#include <sconce/lights2d.h>
#include <sconce/scenes.h>
#include <sconce/sprites.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 64, HEIGHT = 32, HALF = 188 };

#define REQUIRE(condition) require((condition) ? 1 : 0, #condition, __LINE__)
#define CALL(table, function, ...) REQUIRE(table->function(table->self, __VA_ARGS__) == SCONCE_OK)

static void require(int holds, const char* condition, int line) {
    if (!holds) {
        fprintf(stderr, "host.c:%d: failed: %s\n", line, condition);
        exit(1);
    }
}

static void keep_codes(void* user, const sconce_diagnostic* diagnostic) {
    strncat(user, diagnostic->code, 31 - strlen(user));
    sconce_print(NULL, diagnostic);
}

static int pixel_is(const sconce_views* views, sconce_view view, int x, int red, int green) {
    static unsigned char pixels[HEIGHT][WIDTH][4];
    CALL(views, read, view, pixels, sizeof pixels);
    const unsigned char* pixel = pixels[HEIGHT / 2][x];
    return abs(pixel[0] - red) <= 2 && abs(pixel[1] - green) <= 2 && pixel[2] == 0;
}

static void draw_arrays(sconce_context* context, const sconce_views* views, sconce_view view) {
    const sconce_textures* textures = SCONCE_FIND(context, textures);
    const sconce_materials* materials = SCONCE_FIND(context, materials);
    const sconce_sprites* sprites = SCONCE_FIND(context, sprites);
    const sconce_lights2d* lights = SCONCE_FIND(context, lights2d);
    REQUIRE(textures && materials && sprites && lights);

    sconce_sprite pair[2] = {SCONCE_SPRITE_INIT, SCONCE_SPRITE_INIT};
    pair[0].x = -0.5F;
    pair[1].x = 0.5F;
    pair[1].width = 1;
    pair[1].height = 1;
    pair[0].tint[1] = 0;

    const unsigned char green[4] = {0, 255, 0, 255};
    sconce_texture_desc desc = SCONCE_TEXTURE_DESC_INIT;
    desc.width = 1;
    desc.height = 1;
    CALL(textures, create, &desc, green, sizeof green, &pair[1].texture);

    sconce_light2d lamp = SCONCE_LIGHT2D_INIT;
    lamp.height = 100;
    lamp.falloff = 0;
    lamp.intensity = 0.5F;
    lamp.color[2] = 0;
    sconce_environment2d dark = SCONCE_ENVIRONMENT2D_INIT;
    dark.ambient_intensity = 0;

    const sconce_camera camera = SCONCE_CAMERA_INIT;
    sconce_material lit;
    CALL(materials, load, "builtin:Lit", NULL, &lit);
    CALL(views, begin, view, &camera);
    CALL(lights, set_environment, view, &dark);
    CALL(lights, submit, view, &lamp, 1, sizeof lamp);
    CALL(sprites, draw, view, lit, pair, 2, sizeof pair[0]);
    CALL(views, end, view);
    REQUIRE(pixel_is(views, view, 16, HALF, 0));
    REQUIRE(pixel_is(views, view, 48, 0, HALF));

    /* A struct that has grown since must not be filled past this host's size. */
    struct {
        sconce_stats stats;
        uint32_t fence;
    } out = {SCONCE_STATS_INIT, 0xfefefefe};
    CALL(views, stats, view, &out.stats);
    REQUIRE(out.stats.sprites == 2 && out.stats.lights == 1 && out.fence == 0xfefefefe);
}

static void draw_scene(sconce_context* context, const sconce_views* views, sconce_view view) {
    const sconce_scenes* scenes = SCONCE_FIND(context, scenes);
    const frozen_beacons* beacons = sconce_find(context, frozen_beacons_interface());
    REQUIRE(scenes && beacons);

    const char* text = "{\"nodes\": ["
                       "{\"components\": {\"Camera2D\": {},"
                       "  \"LightingEnvironment2D\": {\"ambientIntensity\": 0},"
                       "  \"Sprite\": {\"size\": [2, 1], \"material\": \"builtin:Lit\"}}},"
                       "{\"position\": [-0.5, 0], \"components\": {"
                       "  \"Beacon\": {\"color\": \"#00ff00\"}}},"
                       "{\"position\": [0.5, 0], \"name\": \"Right\", \"components\": {"
                       "  \"Beacon\": {\"color\": \"#ff0000\"}}}]}";
    const sconce_scene_draw options = SCONCE_SCENE_DRAW_INIT;
    sconce_scene scene;
    CALL(scenes, parse, text, NULL, &scene);
    CALL(scenes, draw, scene, view, &options);
    REQUIRE(pixel_is(views, view, 16, 0, HALF));
    REQUIRE(pixel_is(views, view, 48, HALF, 0));
    REQUIRE(beacons->drawn == 2);

    sconce_node right;
    CALL(scenes, find_node, scene, "Right", &right);
    REQUIRE(scenes->set(scenes->self, right, "Beacon.power", "-1") == SCONCE_INVALID);
}

int main(int count, char** arguments) {
    REQUIRE(count == 2);
    char codes[32] = "";
    const char* const folders[] = {arguments[1], NULL};
    sconce_options options = SCONCE_OPTIONS_INIT;
    options.plugin_paths = folders;
    options.sink = keep_codes;
    options.sink_user = codes;
    sconce_context* context = sconce_create(&options);

    const sconce_views* views = SCONCE_FIND(context, views);
    sconce_view view;
    REQUIRE(views);
    CALL(views, create, WIDTH, HEIGHT, &view);
    draw_arrays(context, views, view);
    draw_scene(context, views, view);

    sconce_destroy(context);
    REQUIRE(strcmp(codes, "FRZ001") == 0);
    return 0;
}
