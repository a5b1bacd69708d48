# A program that links this needs no DISPLAY: each `Studio` has an X server of its own.
add_library(studio_driver STATIC driver.cpp)
target_include_directories(studio_driver PUBLIC .)
target_link_libraries(studio_driver PUBLIC test_desktop)
add_dependencies(studio_driver sconce_launcher)

sconce_add_test(studio
    SOURCES assets_test.cpp shell_test.cpp text_buffer_test.cpp
            ${PROJECT_SOURCE_DIR}/plugins/studio/text/text_buffer.cpp
    LIBRARIES studio_driver
    INSIDE plugins/studio)
add_dependencies(test_studio sconce_player test_launcher_faulty)
sconce_add_folders(.)
