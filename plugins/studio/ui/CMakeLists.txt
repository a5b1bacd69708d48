target_sources(sconce_studio PRIVATE
    asset_widgets.cpp dialogs.cpp pictures.cpp probe.cpp theme.cpp widgets.cpp)
