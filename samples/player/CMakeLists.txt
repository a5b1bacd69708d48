# The players that `sconce export` copies, in lib/sconce/players/.

cmake_path(GET SCONCE_PLUGIN_FOLDER PARENT_PATH home)

# It runs only in an export, where its libraries are in lib/.
add_executable(sconce_player desktop.cpp game.cpp)
target_link_libraries(sconce_player PRIVATE Sconce::sdk ${CMAKE_DL_LIBS})
target_link_options(sconce_player PRIVATE LINKER:--gc-sections)
set_target_properties(sconce_player PROPERTIES
    OUTPUT_NAME player
    RUNTIME_OUTPUT_DIRECTORY $<1:${home}/players/native>
    INSTALL_RPATH $ORIGIN/lib
    BUILD_WITH_INSTALL_RPATH ON)
if(SCONCE_INSTALL)
    install(TARGETS sconce_player DESTINATION ${CMAKE_INSTALL_LIBDIR}/sconce/players/native)
endif()

if(SCONCE_WEB)
    sconce_add_web_project(sconce_web ${PROJECT_SOURCE_DIR} install
        -DSCONCE_EMBED=$<TARGET_FILE:sconce-embed> -DCMAKE_INSTALL_PREFIX=${home}
        -DCMAKE_INSTALL_MESSAGE=NEVER)
    add_dependencies(sconce_web sconce-embed)
    if(SCONCE_INSTALL)
        install(DIRECTORY ${home}/web DESTINATION ${CMAKE_INSTALL_LIBDIR}/sconce)
        install(DIRECTORY ${home}/players/web DESTINATION ${CMAKE_INSTALL_LIBDIR}/sconce/players)
    endif()
endif()
