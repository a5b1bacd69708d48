sconce_add_test(sdk
    SOURCES artifacts.cpp files_and_names.cpp handles_and_structs.cpp json.cpp pixels.cpp)
