#include "builtins.h"
#include "mesh_service.hpp"
#include "scenes/scene_half.hpp"
#include "shapes.hpp"

namespace sconce::render3d {
namespace {

constexpr sconce_code codes[] = {
    {"MDL020", "An imported mesh is damaged, or is from another version of Sconce.",
     "Import or export the project again."},
    {"MDL021", "A host's arrays do not make a mesh.",
     "Give finite numbers, whole triangles or lines, and indices below the number of vertices."},
    {"MDL022", "An instance's joints, weights or overrides do not suit its mesh.",
     "Give a matrix for each of the mesh's joints, and up to 8 overrides with finite values."},
    {"MDL023", "A camera has more instances, or a mesh more data, than the limit.",
     "Give a camera up to 4,194,304 instances, and a mesh up to 2 GiB of vertices."},
    {"MDL024", "An environment has a value that is out of range, or a map that cannot be read.",
     "Give finite values that are not negative, and a map that is not a wrapped texture."},
};
constexpr sconce_codes explanations = code_table(codes);

class Plugin {
public:
    explicit Plugin(Context context) : _meshes(context), _scenes(context) {
        context.contribute(explanations);
        context.contribute(sconce_embedded_builtins);
        context.contribute(builtin_shapes());
    }

private:
    MeshService _meshes;
    scenes::SceneHalf _scenes;
};

} // namespace
} // namespace sconce::render3d

SCONCE_PLUGIN(sconce::render3d::Plugin)
