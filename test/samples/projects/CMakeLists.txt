sconce_add_test(sample_projects SOURCES platformer.cpp projects.cpp)
add_dependencies(test_sample_projects
    headlights make-art materials sconce_launcher sconce_platformer)
