# What `cmake --install` and `cpack` give. Every path in it is relative, so a prefix can be moved.
include(CMakePackageConfigHelpers)

# Not share/notefall, which under the prefix ~/.local is the player's own folder.
set(data ${CMAKE_INSTALL_DATADIR}/games/notefall)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/notefall)

install(TARGETS notefall)
install(DIRECTORY ../charts ../schema ../engine/assets/skins DESTINATION ${data})
install(DIRECTORY ../songs DESTINATION ${data} FILES_MATCHING PATTERN *.ogg PATTERN *.jpg
  PATTERN scores EXCLUDE)
install(DIRECTORY ../docs ../examples TYPE DOC)
install(FILES ../README.md TYPE DOC)
install(FILES notefall.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES notefall-mime.xml RENAME notefall.xml
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/mime/packages)
install(FILES ../engine/assets/icon.png RENAME notefall.png
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/256x256/apps)

add_custom_command(OUTPUT notefall.6 DEPENDS notefall manual notefall.6.in VERBATIM
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual $<TARGET_FILE:notefall> notefall.6)
add_custom_target(manual-page ALL DEPENDS notefall.6)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/notefall.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)

install(TARGETS libnotefall libnotefall-sdl EXPORT notefall
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/notefall TYPE INCLUDE)
install(EXPORT notefall NAMESPACE notefall:: FILE notefall-targets.cmake DESTINATION ${package})
write_basic_package_version_file(notefall-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES notefall-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/notefall-config-version.cmake
  DESTINATION ${package})

file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name notefall notefall-sdl)
  configure_file(${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# The maintainer is whoever makes the package, as git knows them.
execute_process(COMMAND git config user.name OUTPUT_VARIABLE name
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND git config user.email OUTPUT_VARIABLE email
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(name AND email AND NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "${name} <${email}>")
elseif(NOT CPACK_PACKAGE_CONTACT) # A package must name one.
  set(CPACK_PACKAGE_CONTACT "Notefall <notefall@localhost>")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "vertical-scroll rhythm game and engine")
set(CPACK_PACKAGE_DESCRIPTION "Notefall plays osu!mania, StepMania, DWI, Quaver, Malody and BMS charts, and has
its own songs and editor. The package also holds libnotefall, notefall-sdl and
their headers, for building other rhythm games.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
# Libraries are found from the binaries. Fonts and FFmpeg are loaded by name, so they are listed here.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-inter)
string(REGEX MATCH "^[0-9]+" avformat "${FFMPEG_libavformat_VERSION}")
string(REGEX MATCH "^[0-9]+" swscale "${FFMPEG_libswscale_VERSION}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "fonts-morisawa-bizud-gothic, libavformat${avformat}, libswscale${swscale}")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
