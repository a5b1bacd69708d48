target_sources(sconce_studio PRIVATE assets_panel.cpp browser.cpp browser_menu.cpp file_work.cpp palette.cpp)
