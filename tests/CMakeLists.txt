find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Support code comes in four libraries, so that a test links no more than its layer needs.
add_library(test_support STATIC support/testing.c support/sandbox.c
  support/random_edits.c support/timed_charts.c support/player_data.c support/osu_files.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC nf_store PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC NF_PROGRAM="$<TARGET_FILE:notefall>"
                                               NF_PROJECT="${PROJECT_SOURCE_DIR}")
add_library(test_audio STATIC support/sound.c support/synth_track.c)
target_link_libraries(test_audio PUBLIC test_support nf_draft nf_gameplay)
add_library(test_online STATIC support/online.c)
target_link_libraries(test_online PUBLIC test_audio nf_client nf_server)
add_library(test_game STATIC support/game.c support/screenshot.c
  support/sprite_sheet.c support/plays.c support/videos.c support/network_guard.c support/layout.c
  support/online_game.c support/editor.c)
target_link_libraries(test_game PUBLIC test_online nf_screens)
target_link_options(test_game PUBLIC LINKER:--wrap=nf_job_start,--undefined=__wrap_nf_job_start
  LINKER:--wrap=nf_join_server,--wrap=nf_connection_call,--wrap=nf_listen,--undefined=__wrap_nf_join_server)

add_library(pixel_formats OBJECT support/pixel_formats.c)
target_link_libraries(pixel_formats PRIVATE nf_platform)
if(NOTEFALL_SANITIZE STREQUAL "thread")
  target_sources(notefall PRIVATE $<TARGET_OBJECTS:pixel_formats>)
  target_sources(test_game INTERFACE $<TARGET_OBJECTS:pixel_formats>)
endif()

if(WIN32)
  target_sources(test_support PRIVATE support/win32/system.c support/win32/lacking.c)
  target_include_directories(test_support PUBLIC support/win32)
  target_compile_options(test_support PUBLIC -include ${CMAKE_CURRENT_SOURCE_DIR}/support/win32/posix_calls.h)
  # Wine has none of the fonts of Windows, so this one is added as a player would add it.
  file(GLOB fallback_font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf)
  file(COPY ${fallback_font} DESTINATION ${PROJECT_BINARY_DIR}/fonts)
  file(STRINGS support/win32/left-out.txt left_out REGEX "^[a-z]")
  list(TRANSFORM left_out REPLACE " .*" "")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS support/win32/left-out.txt)
else()
  pkg_check_modules(TEST_X11 REQUIRED IMPORTED_TARGET x11)
  target_sources(test_support PRIVATE support/system_posix.c support/allocations.c)
  target_sources(test_game PRIVATE support/desktop.c)
  target_link_libraries(test_game PUBLIC PkgConfig::TEST_X11)
endif()

set(folders_with_audio analysis audio draft files fuzz gameplay)
set(folders_with_network client protocol server)
set(folders_with_sdl api e2e screens stored ui video)

# Each FOLDER/NAME_test.c is a program of its own.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
if(NOT WIN32)
  list(FILTER tests EXCLUDE REGEX "^win32/")
endif()
foreach(source ${tests})
  get_filename_component(folder ${source} DIRECTORY)
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "-" name ${name})
  add_executable(test-${name} ${source})
  if(folder IN_LIST folders_with_sdl)
    target_link_libraries(test-${name} PRIVATE test_game)
  elseif(folder IN_LIST folders_with_network)
    target_link_libraries(test-${name} PRIVATE test_online)
  elseif(folder IN_LIST folders_with_audio)
    target_link_libraries(test-${name} PRIVATE test_audio)
  else()
    target_link_libraries(test-${name} PRIVATE test_support)
  endif()
  if(folder IN_LIST folders_with_sdl OR folder STREQUAL store) # They run the program.
    add_dependencies(test-${name} notefall)
  endif()
  if(name IN_LIST left_out)
    set_target_properties(test-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    continue()
  endif()
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
endforeach()

if(WIN32)
  add_subdirectory(win32/desktop)
endif()

target_sources(test-store-crash PRIVATE support/simulated_disk.c)

# This test listens in on which keys and keywords the chart reader asks for.
target_link_options(test-files-schema PRIVATE LINKER:--wrap=nf_json_members,--wrap=nf_json_word)

# These stand in for a disk that hangs, and for a display with two pixels to the point.
target_link_options(test-screens-sound PRIVATE LINKER:--wrap=sf_readf_float)
target_link_options(test-screens-high_dpi PRIVATE LINKER:--wrap=SDL_GetWindowSize)

foreach(name song field play threads compatibility options replay clock)
  target_link_libraries(test-api-${name} PRIVATE libnotefall)
endforeach()
target_link_libraries(test-api-clock PRIVATE libnotefall-sdl)
# These are compiled against the headers as 1.0.0 released them, and run on today's library.
foreach(name song field play threads compatibility)
  target_include_directories(test-api-${name} BEFORE PRIVATE api/1.0.0)
endforeach()
target_compile_definitions(test-api-compatibility PRIVATE NF_LIBRARY="$<TARGET_FILE:libnotefall>")
target_compile_definitions(test-api-surface PRIVATE NF_LIBRARY="$<TARGET_FILE:libnotefall>"
  NF_SDL_LIBRARY="$<TARGET_FILE:libnotefall-sdl>" NF_MINIGAME="$<TARGET_FILE:minigame>" NF_CC="${CMAKE_C_COMPILER}")
add_dependencies(test-api-surface minigame)

# Other builds have debug information, or need a sanitizer in whatever links them.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT NOTEFALL_SANITIZE AND NOT WIN32)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_SOURCE_DIR}
    ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_DATADIR})
  set_tests_properties(install PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CMAKE=${CMAKE_COMMAND}")
endif()

if(NOT WIN32)
  add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh ${PROJECT_SOURCE_DIR}/engine)
endif()

pkg_check_modules(XTEST IMPORTED_TARGET xtst)
if(XTEST_FOUND)
  pkg_check_modules(BENCH_SDL REQUIRED IMPORTED_TARGET sdl2)
  add_library(bench-hitches MODULE bench/hitches/hitches.c)
  target_compile_definitions(bench-hitches PRIVATE _GNU_SOURCE)
  target_link_libraries(bench-hitches PRIVATE PkgConfig::BENCH_SDL ${CMAKE_DL_LIBS})
  file(GLOB bench CONFIGURE_DEPENDS bench/*.c)
  add_executable(notefall-bench ${bench})
  target_link_libraries(notefall-bench PRIVATE test_game PkgConfig::XTEST)
  target_compile_definitions(notefall-bench PRIVATE NF_HITCHES="$<TARGET_FILE:bench-hitches>")
  add_dependencies(notefall-bench notefall bench-hitches)

  # tools/test-desktops runs this. It needs servers that the other tests do not.
  pkg_check_modules(DESKTOPS IMPORTED_TARGET wayland-client xscrnsaver)
  if(DESKTOPS_FOUND)
    file(GLOB desktops CONFIGURE_DEPENDS desktops/*.c)
    add_executable(notefall-desktops ${desktops})
    target_link_libraries(notefall-desktops PRIVATE test_game PkgConfig::XTEST PkgConfig::DESKTOPS)
    target_compile_definitions(notefall-desktops PRIVATE NF_HITCHES="$<TARGET_FILE:bench-hitches>")
    add_dependencies(notefall-desktops notefall bench-hitches)
  endif()
endif()

# The same targets serve the test that replays findings, and libFuzzer, which tools/fuzz links in.
add_library(fuzz_targets STATIC fuzz/targets.c fuzz/invariants.c fuzz/online.c support/osu_files.c)
target_include_directories(fuzz_targets PUBLIC .)
target_link_libraries(fuzz_targets PUBLIC nf_client nf_server nf_store nf_analysis)
target_link_libraries(test-fuzz-replay PRIVATE fuzz_targets)
add_executable(notefall-fuzz EXCLUDE_FROM_ALL fuzz/libfuzzer.c)
target_link_libraries(notefall-fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
