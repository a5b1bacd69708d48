sconce_add_test(tasks SOURCES tasks_test.cpp)
