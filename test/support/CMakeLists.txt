find_package(PNG REQUIRED)

add_library(test_support STATIC folders.cpp picture.cpp process.cpp stage.cpp test_context.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(test_support PUBLIC Sconce::sdk PRIVATE PNG::PNG)
set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\";CORPUS_FOLDER=\"${SCONCE_CORPUS}\"")

add_library(test_allocations OBJECT allocations.cpp)
if(SCONCE_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # ThreadSanitizer's C++ runtime has allocation functions too, and Clang leaves it out only when
    # it links as for C.
    target_link_options(test_allocations INTERFACE --driver-mode=gcc)
    target_link_libraries(test_allocations INTERFACE stdc++ m)
endif()

# It is loaded before any sanitizer's runtime, so it cannot use one.
add_library(file_faults MODULE file_faults.c)
target_compile_definitions(file_faults PRIVATE _GNU_SOURCE)
target_compile_options(file_faults PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(file_faults PRIVATE -fno-sanitize=all)
set_target_properties(file_faults PROPERTIES
    C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)
add_library(test_file_faults INTERFACE)
add_dependencies(test_file_faults file_faults sconce_launcher)

find_package(X11 REQUIRED)
add_library(test_desktop STATIC desktop.cpp)
target_link_libraries(test_desktop PUBLIC test_support PRIVATE X11::X11)
