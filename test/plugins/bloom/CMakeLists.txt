sconce_add_test(bloom SOURCES bloom_test.cpp)
