sconce_add_test(documents SOURCES commands.cpp edits.cpp history.cpp nodes.cpp LIBRARIES test_file_faults)
add_dependencies(test_documents sconce_plugins sconce_launcher)
