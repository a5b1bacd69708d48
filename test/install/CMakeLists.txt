# These are built here too, to be held to Sconce's warnings and linters.
add_library(consumer_host OBJECT consumer/lit.c)
target_link_libraries(consumer_host PRIVATE Sconce::sconce)
block()
    set(SCONCE_PLUGIN_FOLDER ${PROJECT_BINARY_DIR}/test/fog)
    set(SCONCE_PLUGIN_DESTINATION "")
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
    add_subdirectory(${PROJECT_SOURCE_DIR}/samples/fog-plugin fog-plugin)
endblock()

# A stranger's build cannot link libraries that need a sanitizer's runtime.
if(SCONCE_SANITIZE OR NOT SCONCE_INSTALL)
    return()
endif()

sconce_add_test(install SOURCES authors.cpp installed.cpp subproject.cpp workplace.cpp
                TIMEOUT 1500)
string(TOUPPER CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE} flags)
set_source_files_properties(workplace.cpp PROPERTIES COMPILE_DEFINITIONS "\
C_COMPILER=\"${CMAKE_C_COMPILER}\";CXX_COMPILER=\"${CMAKE_CXX_COMPILER}\";SAME_FLAGS=\"\
-DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE} '-D${flags}=${${flags}}' \
-DSCONCE_WERROR=${SCONCE_WERROR} -DSCONCE_UNITY=${SCONCE_UNITY}\"")
