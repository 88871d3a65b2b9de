# Builds alone against an installed Notefall (cmake -S examples -B build-examples), or as a part of it.
cmake_minimum_required(VERSION 3.16)
project(minigame C)

if(NOT TARGET notefall::notefall-sdl)
  find_package(notefall 1.1 REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(MINIGAME_SDL REQUIRED IMPORTED_TARGET sdl2 )

add_executable(minigame minigame.c)
target_link_libraries(minigame PRIVATE notefall::notefall-sdl PkgConfig::MINIGAME_SDL)
