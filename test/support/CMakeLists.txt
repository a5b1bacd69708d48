find_package(PNG REQUIRED)

add_library(test_support STATIC folders.cpp picture.cpp process.cpp stage.cpp test_context.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(test_support PUBLIC Sconce::sdk PRIVATE PNG::PNG)
set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\";CORPUS_FOLDER=\"${SCONCE_CORPUS}\"")

add_library(test_allocations OBJECT allocations.cpp)
