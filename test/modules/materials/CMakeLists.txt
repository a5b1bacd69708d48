sconce_add_test(materials SOURCES materials_test.cpp textures_test.cpp)
