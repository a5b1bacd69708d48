# sconce_add_folders(<parent> [<name>...])
#
# Adds each folder below `parent` that has a CMakeLists.txt, so a plugin comes and goes with its
# folder. The named ones are passed over.
function(sconce_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        if(NOT name IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
