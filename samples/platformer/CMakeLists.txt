find_package(box2d REQUIRED)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/plugins)
sconce_add_plugin(sconce_platformer
    SOURCES plugin/components.cpp plugin/controls.cpp plugin/game.cpp plugin/physics_box2d.cpp
            plugin/plugin.cpp
    LIBRARIES box2d::box2d
    MANIFEST plugin/plugin.json
    FOLDER ${folder})

# sconce.json lists build/plugins, whichever build tree there is. A library that was built with a
# sanitizer loads only in its own tree's programs.
if(NOT SCONCE_SANITIZE)
    set(listed ${CMAKE_CURRENT_SOURCE_DIR}/build/plugins)
    add_custom_command(OUTPUT ${listed}/platformer/plugin.json
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${listed}
        DEPENDS sconce_platformer ${folder}/platformer/plugin.json)
    add_custom_target(sconce_platformer_listed ALL DEPENDS ${listed}/platformer/plugin.json)
    add_dependencies(sconce_plugins sconce_platformer_listed)
endif()

set(SCONCE_BOX2D_SOURCE "" CACHE PATH "Box2D 2.4's source, for the platformer's web player")
if(SCONCE_WEB AND SCONCE_BOX2D_SOURCE)
    sconce_add_web_project(sconce_platformer_web ${CMAKE_CURRENT_SOURCE_DIR}/web all
        -DSconce_DIR=${PROJECT_BINARY_DIR}/lib/sconce/web -DBOX2D_SOURCE=${SCONCE_BOX2D_SOURCE})
    add_dependencies(sconce_platformer_web sconce_web)
endif()
