find_package(meshoptimizer REQUIRED)
sconce_add_test(model_import
    SOURCES faults_test.cpp formats_test.cpp projects_test.cpp
    LIBRARIES meshoptimizer::meshoptimizer)
