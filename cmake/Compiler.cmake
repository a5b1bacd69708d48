# Language standards, warnings and sanitizers for Sconce's own code.

option(SCONCE_WERROR "Treat warnings as errors" OFF)
set(SCONCE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(SCONCE_CCACHE ccache)
if(SCONCE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With relative paths, checkouts share one cache. The sloppiness lets it keep what is compiled
    # with a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros ${SCONCE_CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

set(CMAKE_UNITY_BUILD ${SCONCE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Among files that are compiled as one, a local name may shadow another file's constant.
set(shadow -Wshadow)
if(SCONCE_UNITY)
    set(shadow $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
endif()

# A designated initialiser leaves out the fields whose defaults it wants.
add_compile_options(-Wall -Wextra -Wpedantic ${shadow} -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -ffunction-sections)
if(SCONCE_WERROR)
    add_compile_options(-Werror)
endif()

if(SCONCE_SANITIZE)
    add_compile_options(-fsanitize=${SCONCE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SCONCE_SANITIZE})
    # An index past a vector's size may be within its capacity, where no sanitizer sees it.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(SCONCE_SANITIZE MATCHES undefined)
    # These two need a C++ runtime, which a host in C does not link, and type information, which
    # glslang is built without.
    add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function> -fno-sanitize=vptr)
endif()
