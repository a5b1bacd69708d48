find_package(PNG REQUIRED)
sconce_add_test(authoring
    SOURCES analysis_test.cpp commands_test.cpp jobs_test.cpp preparation_test.cpp
            publishing_test.cpp workshop.cpp
    LIBRARIES PNG::PNG test_file_faults)
add_dependencies(test_authoring sconce_plugins)
