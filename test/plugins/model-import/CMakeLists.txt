find_package(meshoptimizer REQUIRED)
sconce_add_test(model_import
    SOURCES corpus_test.cpp faults_test.cpp gltf_test.cpp obj_test.cpp projects_test.cpp
    LIBRARIES meshoptimizer::meshoptimizer)
