# Some of the scenes take their art from the demo, which is built beside them.
file(GLOB scenes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.scene)
foreach(scene IN LISTS scenes)
    configure_file(${scene} ${PROJECT_BINARY_DIR}/share/sconce/lighting/${scene} COPYONLY)
endforeach()
