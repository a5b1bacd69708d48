add_library(test_scene_rig OBJECT rig.cpp)
target_link_libraries(test_scene_rig PRIVATE test_support)

sconce_add_test(scene
    SOURCES animation.cpp drawing.cpp editing.cpp instances.cpp large_scenes.cpp loading.cpp
            overrides.cpp pictures.cpp play.cpp poses.cpp reloading.cpp saving.cpp trees.cpp
    LIBRARIES test_scene_rig)
sconce_add_test(scene_allocations SOURCES steady_frames.cpp LIBRARIES test_scene_rig test_allocations)
