include(${CMAKE_CURRENT_LIST_DIR}/notefall-targets.cmake)
