# What is installed besides the plugins and the launcher, which install themselves. No installed
# file holds the prefix, so it can be moved.

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sconce)
set(shader_folder ${CMAKE_INSTALL_DATADIR}/sconce/shaders)

foreach(name headers cpp sdk testing)
    set_target_properties(sconce_${name} PROPERTIES EXPORT_NAME ${name})
endforeach()
install(TARGETS sconce sconce_cpp sconce_sdk sconce_static sconce_testing EXPORT Sconce)
install(TARGETS sconce_headers EXPORT Sconce INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY sdk/include/sconce TYPE INCLUDE)
install(DIRECTORY sdk/shaders/sconce DESTINATION ${shader_folder})

set_target_properties(sconce-embed PROPERTIES EXPORT_NAME embed)
sconce_install_program(sconce-embed EXPORT Sconce)

set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/sconce)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${doc_folder})
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
install(DIRECTORY docs DESTINATION ${doc_folder})

# The CMake package.
set(written ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/package/SconceConfig.cmake.in ${written}/SconceConfig.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS shader_folder NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${written}/SconceConfigVersion.cmake
    COMPATIBILITY SameMajorVersion)
install(EXPORT Sconce NAMESPACE Sconce:: FILE SconceTargets.cmake DESTINATION ${package_folder})
install(FILES ${written}/SconceConfig.cmake ${written}/SconceConfigVersion.cmake
              cmake/AddPlugin.cmake cmake/AddPluginTest.cmake cmake/AddShaders.cmake
              cmake/Static.cmake cmake/builtins.h cmake/plugin.map
        DESTINATION ${package_folder})

# The pkg-config files.
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_includes ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_target_property(static_flags sconce_static SCONCE_LINK_FLAGS)
list(JOIN static_flags " " static_flags)
foreach(name sconce sconce-sdk sconce-static)
    configure_file(cmake/package/${name}.pc.in ${written}/${name}.pc @ONLY)
    install(FILES ${written}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
