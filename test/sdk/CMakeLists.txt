sconce_add_test(sdk
    SOURCES normal_convention_test.cpp artifacts.cpp files_and_names.cpp handles_and_structs.cpp json.cpp pixels.cpp)
