# The water takes its picture from the demo, which is built beside it.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.material *.scene *.shader)
foreach(file IN LISTS files)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/sconce/graphs/${file} COPYONLY)
endforeach()
