sconce_add_test(view SOURCES views_test.cpp)
