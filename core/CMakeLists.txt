# All but how plugins are found, which the static library does in linked.cpp.
add_library(sconce_core OBJECT
    api.cpp codes.cpp loader.cpp manifest.cpp registry.cpp reporter.cpp start_order.cpp)
target_link_libraries(sconce_core PRIVATE sconce_cpp)
target_compile_definitions(sconce_core PRIVATE SCONCE_VERSION="${PROJECT_VERSION}")

# A browser loads no libraries, so there a plugin needs only the headers.
if(EMSCRIPTEN)
    add_library(sconce INTERFACE)
    add_library(Sconce::sconce ALIAS sconce)
    target_link_libraries(sconce INTERFACE sconce_headers)
    return()
endif()

add_library(sconce SHARED discovery.cpp platform.cpp $<TARGET_OBJECTS:sconce_core>)
add_library(Sconce::sconce ALIAS sconce)
set_target_properties(sconce PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_link_libraries(sconce PUBLIC sconce_headers PRIVATE sconce_cpp ${CMAKE_DL_LIBS})
sconce_export_only(sconce ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
