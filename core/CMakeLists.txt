add_library(sconce SHARED
    api.cpp codes.cpp discovery.cpp loader.cpp manifest.cpp platform.cpp registry.cpp reporter.cpp
    start_order.cpp)
add_library(Sconce::sconce ALIAS sconce)
set_target_properties(sconce PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_link_libraries(sconce PUBLIC sconce_headers PRIVATE sconce_cpp ${CMAKE_DL_LIBS})
sconce_export_only(sconce ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
