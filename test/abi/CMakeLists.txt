sconce_add_test(abi SOURCES c_defaults.c headers.cpp isolation.cpp)
target_compile_definitions(test_abi PRIVATE
    C_COMPILER="${CMAKE_C_COMPILER}" CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    NM="${CMAKE_NM}" READELF="${CMAKE_READELF}")
