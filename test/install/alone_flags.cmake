# Has cmake/alone compile as the whole build does, so that ccache has most of the objects. It still
# reads every installed header to know that.
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/Compiler.cmake)
find_package(Sconce REQUIRED)
set_target_properties(Sconce::headers PROPERTIES SYSTEM OFF)
