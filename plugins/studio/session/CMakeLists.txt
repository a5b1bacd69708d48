target_sources(sconce_studio PRIVATE
    asset_index.cpp documents.cpp portraits.cpp private_context.cpp problems.cpp project_watch.cpp session.cpp
    thumbnails.cpp worker.cpp workspace.cpp)
