/* Draws lit, normal-mapped sprites to a PNG, with no scene and no window. Sconce prints its own
 * diagnostics, so a failure needs no more here than to stop. */
#include <sconce/sconce.h>

#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, WALLS = 6, SPRITES = WALLS + 1 };

static unsigned char pixels[WIDTH * HEIGHT * 4];

static sconce_light2d lamp(uint64_t id, float x, float red, float green, float blue) {
    sconce_light2d light = SCONCE_LIGHT2D_INIT;
    light.id = id;
    light.x = x;
    light.y = 3;
    light.height = 3;
    light.range = 20;
    light.color[0] = red;
    light.color[1] = green;
    light.color[2] = blue;
    return light;
}

static int draw(sconce_context* sconce, const char* wall_png, const char* orb_png,
                const char* out) {
    const sconce_textures* textures = SCONCE_FIND(sconce, textures);
    const sconce_materials* materials = SCONCE_FIND(sconce, materials);
    const sconce_views* views = SCONCE_FIND(sconce, views);
    const sconce_sprites* sprites = SCONCE_FIND(sconce, sprites);
    const sconce_lights2d* lights = SCONCE_FIND(sconce, lights2d);
    const sconce_codecs* codecs = SCONCE_FIND(sconce, codecs);
    if (!textures || !materials || !views || !sprites || !lights || !codecs) {
        fputs("a plugin is missing; `sconce plugins` says which\n", stderr);
        return 1;
    }

    /* wall.png finds its normal map, wall_n.png, by itself. */
    sconce_texture wall;
    sconce_texture orb;
    sconce_material lit;
    sconce_view view;
    if (textures->load(textures->self, wall_png, SCONCE_ROLE_COLOR, NULL, &wall) ||
        textures->load(textures->self, orb_png, SCONCE_ROLE_COLOR, NULL, &orb) ||
        materials->load(materials->self, "builtin:Lit", NULL, &lit) ||
        views->create(views->self, WIDTH, HEIGHT, &view)) {
        return 1;
    }

    sconce_sprite things[SPRITES];
    for (int index = 0; index < SPRITES; ++index) {
        things[index] = (sconce_sprite)SCONCE_SPRITE_INIT;
        things[index].texture = index < WALLS ? wall : orb;
    }
    for (int index = 0; index < WALLS; ++index) {
        things[index].x = (float)(index % 3 * 16 - 16);
        things[index].y = index < 3 ? -8.0F : 8.0F;
    }

    const sconce_light2d lamps[] = {lamp(1, -8, 4, 2, 0.75F), lamp(2, 8, 0.75F, 1.5F, 4)};
    sconce_environment2d night = SCONCE_ENVIRONMENT2D_INIT;
    night.ambient_intensity = 0.05F;

    return views->begin(views->self, view, NULL) ||
           lights->set_environment(lights->self, view, &night) ||
           lights->submit(lights->self, view, lamps, 2, sizeof lamps[0]) ||
           sprites->draw(sprites->self, view, lit, things, SPRITES, sizeof things[0]) ||
           views->end(views->self, view) || views->read(views->self, view, pixels, sizeof pixels) ||
           codecs->save_png(codecs->self, out, pixels, WIDTH, HEIGHT);
}

int main(int count, char** arguments) {
    if (count != 4) {
        fputs("usage: host-headless WALL.png ORB.png OUT.png\n", stderr);
        return 2;
    }

    sconce_context* sconce = sconce_create(NULL);
    const int failed = draw(sconce, arguments[1], arguments[2], arguments[3]);
    sconce_destroy(sconce); /* This frees all that was made through it. */
    return failed;
}
