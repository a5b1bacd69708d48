set(folder ${PROJECT_BINARY_DIR}/share/sconce/demo)
configure_file(demo.scene ${folder}/demo.scene COPYONLY)

# The picture that is written last stands for them all.
add_custom_command(OUTPUT ${folder}/haze.png
    COMMAND make-art demo ${folder}
    DEPENDS make-art
    COMMENT "Painting the demo's art")
add_custom_target(sconce_demo ALL DEPENDS ${folder}/haze.png)
