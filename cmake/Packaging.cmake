# `cpack` makes a Debian package and a tarball of all that is installed.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME sconce)
set(CPACK_PACKAGE_VENDOR "The Sconce authors")
set(CPACK_PACKAGE_CONTACT "The Sconce authors" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "\
A 2D and 3D renderer with a C ABI, whose features are all plugins. This package
holds the library, its plugins, the launcher, and the SDK for hosts and plugins.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No library names these. EGL opens a driver, GLFW opens libGL, and the C++ SDK links fmt.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri, libfmt-dev")
# The static library links these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-dev, libglfw3-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.25), g++, pkgconf")

# A package that links libsconce depends on this one. CPack's own shlibs file warns of each plugin.
set(control ${PROJECT_BINARY_DIR}/package)
file(CONFIGURE OUTPUT ${control}/shlibs CONTENT "libsconce 1 sconce (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT ${control}/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/shlibs ${control}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
