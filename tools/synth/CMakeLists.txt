# Builds alone (cmake -S tools/synth -B build-synth) or as a part of Notefall.
cmake_minimum_required(VERSION 3.16)
project(notefall-synth C)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    include(CTest)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SYNTH_SNDFILE REQUIRED IMPORTED_TARGET sndfile)

add_library(synth STATIC
    arrange.c base.c chart_json.c drums.c effects.c instruments.c lanes.c loudness.c mix.c ogg.c
    parse.c parse_phrase.c parse_recipe.c parse_section.c parser.c reader.c rows.c score.c
    tones.c)
target_compile_features(synth PUBLIC c_std_11)
# Fused multiply-adds round differently, and a score should give the same song on every machine.
target_compile_options(synth PRIVATE -ffp-contract=off)
target_link_libraries(synth PUBLIC PkgConfig::SYNTH_SNDFILE m)

add_executable(notefall-synth main.c)
target_link_libraries(notefall-synth PRIVATE synth)

if(BUILD_TESTING)
    pkg_check_modules(SYNTH_CMOCKA REQUIRED IMPORTED_TARGET cmocka)
    add_executable(synth-test synth_test.c)
    target_link_libraries(synth-test PRIVATE synth PkgConfig::SYNTH_CMOCKA)
    add_test(NAME synth COMMAND synth-test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/../..)
endif()
