sconce_add_test(import SOURCES import_test.cpp)
