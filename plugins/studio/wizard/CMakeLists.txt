target_sources(sconce_studio PRIVATE
    authoring_job.cpp draft.cpp map_table.cpp small_material.cpp wizard.cpp)
