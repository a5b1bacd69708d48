sconce_add_test(view SOURCES effects_test.cpp output_test.cpp views_test.cpp)
