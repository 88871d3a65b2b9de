# Builds alone (cmake -S tools/art -B build-art) or as a part of Notefall.
cmake_minimum_required(VERSION 3.16)
project(notefall-art C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(ART_CAIRO IMPORTED_TARGET cairo)
if(NOT ART_CAIRO_FOUND)
    message(STATUS "Without cairo, notefall-art is not built. The game does not need it.")
    return()
endif()

add_executable(notefall-art
    contrast.c dance.c dancer.c dancer_head.c icon.c ink.c main.c notes.c pen.c
    covers/cover.c covers/light.c covers/picture.c covers/scenery.c
    covers/clockwork_carnival.c covers/neon_causeway.c covers/paper_lanterns.c
    covers/pixel_rapids.c covers/undertow.c)
target_compile_features(notefall-art PRIVATE c_std_11)
target_compile_options(notefall-art PRIVATE -ffp-contract=off)
target_link_libraries(notefall-art PRIVATE PkgConfig::ART_CAIRO m)
