/* Draws a lit scene, checks it, and prints the names of the plugins that it has. */
#include <sconce/sconce.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 64 };

static const char* const text =
    "{\"nodes\": [{\"components\": {\"Camera2D\": {},"
    "  \"Sprite\": {\"size\": [2, 2], \"material\": \"builtin:Lit\"},"
    "  \"LightingEnvironment2D\": {\"ambient\": [0, 0, 0.5]},"
    "  \"Light2D\": {\"color\": [0.5, 0, 0], \"range\": 0.5, \"falloff\": 0, \"height\": 99}}}]}";

static unsigned char pixels[SIDE][SIDE][4];

static int draw(sconce_context* sconce) {
    const sconce_scenes* scenes = SCONCE_FIND(sconce, scenes);
    const sconce_views* views = SCONCE_FIND(sconce, views);
    sconce_scene scene;
    sconce_view view;
    return !scenes || !views || scenes->parse(scenes->self, text, NULL, &scene) ||
           views->create(views->self, SIDE, SIDE, &view) ||
           scenes->draw(scenes->self, scene, view, NULL) ||
           views->read(views->self, view, pixels, sizeof pixels);
}

/* In sRGB, a half is 188. */
static int is_half(int byte) {
    return abs(byte - 188) <= 1;
}

int main(void) {
    sconce_context* sconce = sconce_create(NULL);
    const int failed = draw(sconce);
    const sconce_plugin_info* plugin = NULL;
    for (size_t index = 0; (plugin = sconce_plugin_at(sconce, index)) != NULL; ++index) {
        printf("%s%s ", plugin->name, plugin->loaded ? "" : "(skipped)");
    }
    sconce_destroy(sconce);

    const unsigned char* lit = pixels[SIDE / 2][SIDE / 2];
    const unsigned char* dark = pixels[0][0];
    return failed || !is_half(lit[0]) || !is_half(lit[2]) || dark[0] != 0 || !is_half(dark[2]);
}
