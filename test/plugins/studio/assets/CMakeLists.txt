set(session ${PROJECT_SOURCE_DIR}/plugins/studio/session)
sconce_add_test(studio_assets
    SOURCES graph_test.cpp image_test.cpp lit_preview_test.cpp regenerated_test.cpp wizard_test.cpp
            ${session}/asset_index.cpp ${session}/private_context.cpp ${session}/worker.cpp
    LIBRARIES studio_driver
    INSIDE plugins/studio)
