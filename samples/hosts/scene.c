/* Draws a .scene file to a PNG, as `sconce render` does. */
#include <sconce/sconce.h>

#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720 };

static unsigned char pixels[WIDTH * HEIGHT * 4];

static int draw(sconce_context* sconce, const char* path, const char* out) {
    const sconce_scenes* scenes = SCONCE_FIND(sconce, scenes);
    const sconce_views* views = SCONCE_FIND(sconce, views);
    const sconce_codecs* codecs = SCONCE_FIND(sconce, codecs);
    if (!scenes || !views || !codecs) {
        fputs("a plugin is missing; `sconce plugins` says which\n", stderr);
        return 1;
    }

    sconce_scene scene;
    sconce_view view;
    return scenes->load(scenes->self, path, &scene) ||
           views->create(views->self, WIDTH, HEIGHT, &view) ||
           scenes->draw(scenes->self, scene, view, NULL) ||
           views->read(views->self, view, pixels, sizeof pixels) ||
           codecs->save_png(codecs->self, out, pixels, WIDTH, HEIGHT);
}

int main(int count, char** arguments) {
    if (count != 3) {
        fputs("usage: host-scene FILE.scene OUT.png\n", stderr);
        return 2;
    }

    sconce_context* sconce = sconce_create(NULL);
    const int failed = draw(sconce, arguments[1], arguments[2]);
    sconce_destroy(sconce);
    return failed;
}
