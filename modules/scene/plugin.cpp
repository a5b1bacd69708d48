#include "codes.hpp"
#include "importer.hpp"
#include "trees.hpp"

namespace sconce::scene {
namespace {

class Plugin {
public:
    explicit Plugin(Context context)
        : _scenes(context), _trees(context, _scenes), _importer(context) {
        context.contribute(codes);
        context.contribute(_importer_table);
        context.contribute(_reloader_table);
        context.provide(_scenes_table);
        context.provide(_data);
        context.provide(_trees_table);
    }

private:
    Scenes _scenes;
    Trees _trees;
    Importer _importer;
    sconce_scenes _scenes_table = _scenes.table();
    sconce_node_data _data = _scenes.data_table();
    sconce_scene_trees _trees_table = _trees.table();
    sconce_reloader _reloader_table = _scenes.reloader_table();
    sconce_importer _importer_table = _importer.table();
};

} // namespace
} // namespace sconce::scene

SCONCE_PLUGIN(sconce::scene::Plugin)
