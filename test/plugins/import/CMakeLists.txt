sconce_add_test(import SOURCES import_test.cpp watching_test.cpp LIBRARIES test_allocations)
