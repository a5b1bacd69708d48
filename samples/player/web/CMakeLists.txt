add_library(sconce_web_player STATIC ../game.cpp exports.cpp)
add_library(Sconce::player ALIAS sconce_web_player)
target_link_libraries(sconce_web_player PRIVATE Sconce::static)
set_target_properties(sconce_web_player PROPERTIES
    SCONCE_PAGES ${CMAKE_CURRENT_SOURCE_DIR} SCONCE_VERSION ${PROJECT_VERSION})

if(SCONCE_INSTALL)
    sconce_add_web_player(player)
    install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/player/ DESTINATION players/web)
endif()
