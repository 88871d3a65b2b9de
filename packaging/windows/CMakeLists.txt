# What only the Windows build has, and what `cmake --install` gives there: one folder that runs from
# anywhere. ./package adds the other libraries' DLLs and the licences.
include(CMakePackageConfigHelpers)
enable_language(RC)

configure_file(notefall.rc.in notefall.rc @ONLY)
add_library(resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/notefall.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/notefall.rc PROPERTIES OBJECT_DEPENDS
  "${CMAKE_CURRENT_SOURCE_DIR}/notefall.ico;${CMAKE_CURRENT_SOURCE_DIR}/notefall.manifest")
target_link_libraries(notefall PRIVATE resources)

# notefall.exe opens no console, and so a terminal does not wait for it or take its exit status.
# notefall.com is the same program as a console one, and is what typing `notefall` finds first.
add_executable(notefall-console)
target_link_libraries(notefall-console PRIVATE nf_cli resources)
set_target_properties(notefall-console PROPERTIES OUTPUT_NAME notefall SUFFIX .com)

# platform/text/font_list_win32.c looks for these beside the program.
foreach(font Inter-Regular.otf Inter-Medium.otf Inter-Bold.otf
             BIZUDPGothic-Regular.ttf BIZUDPGothic-Bold.ttf)
  find_file(FONT_${font} ${font} REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/bizud-gothic)
  file(COPY ${FONT_${font}} DESTINATION ${PROJECT_BINARY_DIR}/fonts)
  install(FILES ${FONT_${font}} DESTINATION fonts)
endforeach()

install(TARGETS notefall notefall-console DESTINATION .)
install(DIRECTORY ../../charts ../../schema ../../engine/assets/skins DESTINATION assets)
install(DIRECTORY ../../songs DESTINATION assets FILES_MATCHING PATTERN *.ogg PATTERN *.jpg
  PATTERN scores EXCLUDE)
install(DIRECTORY ../../docs ../../examples DESTINATION .)
install(FILES ../../README.md DESTINATION .)

install(TARGETS libnotefall libnotefall-sdl EXPORT notefall
  RUNTIME DESTINATION . ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY ../../include/notefall DESTINATION include)
install(EXPORT notefall NAMESPACE notefall:: FILE notefall-targets.cmake DESTINATION lib/cmake/notefall)
write_basic_package_version_file(notefall-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ../notefall-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/notefall-config-version.cmake
  DESTINATION lib/cmake/notefall)

set(pc_to_headers ../../include)
foreach(name notefall notefall-sdl)
  configure_file(../${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endforeach()

add_custom_target(game DEPENDS notefall notefall-console libnotefall libnotefall-sdl) # All that is installed.
