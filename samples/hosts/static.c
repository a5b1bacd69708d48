/* A program in one file: Sconce and its plugins are linked in, and its art is made in memory. It
 * draws a dome under a lamp to standard output, as a PAM image. */
#include <sconce/sconce.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 256 };

static unsigned char colors[SIDE][SIDE][4];
static unsigned char normals[SIDE][SIDE][4];
static unsigned char pixels[SIDE][SIDE][4];

static void make_dome(void) {
    for (int row = 0; row < SIDE; ++row) {
        for (int column = 0; column < SIDE; ++column) {
            const double x = (column + 0.5) * 2 / SIDE - 1;
            const double y = 1 - (row + 0.5) * 2 / SIDE;
            const double normal[4] = {x, y, sqrt(fmax(1 - x * x - y * y, 0)), 1};

            memset(colors[row][column], normal[2] > 0 ? 255 : 0, 4);
            for (int lane = 0; lane < 4; ++lane) {
                normals[row][column][lane] = (unsigned char)lround(127.5 * (normal[lane] + 1));
            }
        }
    }
}

static int draw(sconce_context* sconce) {
    const sconce_textures* textures = SCONCE_FIND(sconce, textures);
    const sconce_materials* materials = SCONCE_FIND(sconce, materials);
    const sconce_views* views = SCONCE_FIND(sconce, views);
    const sconce_sprites* sprites = SCONCE_FIND(sconce, sprites);
    const sconce_lights2d* lights = SCONCE_FIND(sconce, lights2d);
    if (!textures || !materials || !views || !sprites || !lights) {
        fputs("a plugin was not linked in\n", stderr);
        return 1;
    }

    sconce_texture_desc color_desc = SCONCE_TEXTURE_DESC_INIT;
    color_desc.width = SIDE;
    color_desc.height = SIDE;
    sconce_texture_desc normal_desc = color_desc;
    normal_desc.role = SCONCE_ROLE_NORMAL;

    sconce_sprite dome = SCONCE_SPRITE_INIT;
    sconce_texture normal_map;
    sconce_material lit;
    sconce_view view;
    if (textures->create(textures->self, &color_desc, colors, sizeof colors, &dome.texture) ||
        textures->create(textures->self, &normal_desc, normals, sizeof normals, &normal_map) ||
        textures->set_channel(textures->self, dome.texture, "normal", normal_map) ||
        materials->load(materials->self, "builtin:Lit", NULL, &lit) ||
        views->create(views->self, SIDE, SIDE, &view)) {
        return 1;
    }

    sconce_light2d lamp = SCONCE_LIGHT2D_INIT;
    lamp.x = 5;
    lamp.y = 4;
    lamp.height = 5;
    lamp.range = 30;
    lamp.color[2] = 0.5F;
    sconce_environment2d night = SCONCE_ENVIRONMENT2D_INIT;
    night.ambient_intensity = 0.02F;

    return views->begin(views->self, view, NULL) ||
           lights->set_environment(lights->self, view, &night) ||
           lights->submit(lights->self, view, &lamp, 1, sizeof lamp) ||
           sprites->draw(sprites->self, view, lit, &dome, 1, sizeof dome) ||
           views->end(views->self, view) || views->read(views->self, view, pixels, sizeof pixels);
}

int main(void) {
    make_dome();

    sconce_context* sconce = sconce_create(NULL);
    const int failed = draw(sconce);
    sconce_destroy(sconce);
    if (failed) {
        return 1;
    }

    printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", SIDE,
           SIDE);
    return fwrite(pixels, sizeof pixels, 1, stdout) != 1 || fflush(stdout) != 0;
}
