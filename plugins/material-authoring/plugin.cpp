#include "commands.hpp"
#include "service.hpp"

namespace sconce::authoring {
namespace {

constexpr sconce_code code_list[] = {
    {"AUT001", "A job's request is malformed.", "Correct it as the message says."},
    {"AUT002", "Two maps are given for one channel of a material.",
     "Set one to \"ignore\". With `material from-textures`, choose one set with --match."},
    {"AUT003", "There are more than 128 jobs, or 256 images to analyse.",
     "Free the jobs that have ended; or name fewer files."},
    {"AUT004", "The maps that are to be packed into one image differ in size.",
     "Download or export them at one size."},
    {"AUT005", "A reflection or specular map has no place in a metallic-roughness material.",
     "Set its role to \"ignore\"; or to \"metallic\", if it is black and white."},
    {"AUT006", "A file that a job needs cannot be read.",
     "Check the path. In a request it starts from \"baseDirectory\"."},
    {"AUT007", "A job's folder or file cannot be written.",
     "Check that the folder above it may be written to, and has room."},
    {"AUT008", "No image is given that a material could use.",
     "Name the folder that holds the images themselves, with names such as bricks_color.png."},
    {"AUT009", "A file is left out of a material, is of another set, or stays outside its folder.",
     "To choose otherwise, give the maps to `material job`, or use the studio."},
    {"AUT010", "A job's request has a member that Sconce does not know.",
     "Correct or remove the member."},
    {"AUT011", "A job was stopped. Its files are gone.", "Run it again, and let it finish."},
    {"AUT012", "`material new` is given an unknown preset, or a file that exists.",
     "Name a built-in material, such as Metal, and a new file."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context) : _service(context), _commands(context, _service) {
        context.contribute(codes);
    }

private:
    Service _service;
    Commands _commands;
};

} // namespace
} // namespace sconce::authoring

SCONCE_PLUGIN(sconce::authoring::Plugin)
