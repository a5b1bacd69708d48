target_sources(sconce_studio PRIVATE
    asset_page.cpp fields.cpp inspector.cpp material_form.cpp material_page.cpp
    material_preview.cpp node_editing.cpp node_lighting.cpp node_materials.cpp node_page.cpp
    node_transform.cpp schemas.cpp settings_form.cpp value_widgets.cpp)
