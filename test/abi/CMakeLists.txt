sconce_add_test(abi SOURCES c_defaults.c headers.cpp isolation.cpp)
target_compile_definitions(test_abi PRIVATE
    C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    NM="${CMAKE_NM}" READELF="${CMAKE_READELF}")

sconce_add_test(formats SOURCES formats.cpp)
add_dependencies(test_formats sconce_launcher)

add_subdirectory(frozen)

# These run none of Sconce's code, and abidiff misses a changed signature in Clang's output.
if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU)
    message(NOTICE "The comparison with the frozen headers is left out: it needs GCC")
    return()
endif()

find_package(Python3 3.11 REQUIRED)
set(python ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
           ${Python3_EXECUTABLE} -B)
add_test(NAME "abi:today's headers break nothing in the frozen ones"
         COMMAND ${python} compatibility.py frozen/include ${PROJECT_SOURCE_DIR}/sdk/include
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME "abi:the check finds each planted break, and allows growth"
         COMMAND ${python} compatibility_test.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
