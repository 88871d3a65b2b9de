cmake_minimum_required(VERSION 3.18)
file(STRINGS include/notefall/version.h version REGEX "NOTEFALL_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(notefall VERSION ${version} LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/notefall/version.h)

option(NOTEFALL_WERROR "Treat compiler warnings as errors" OFF)
set(NOTEFALL_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Assertions guard invariants and cost next to nothing, so optimised builds keep them.
set(CMAKE_C_FLAGS_RELEASE "-O2")

# With no fused multiply-add, a note's time is the same microsecond on every machine.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 $<$<BOOL:${NOTEFALL_WERROR}>:-Werror>)
if(NOTEFALL_SANITIZE)
  add_compile_options(-fsanitize=${NOTEFALL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${NOTEFALL_SANITIZE})
endif()

if(WIN32)
  # A program finds its DLLs beside it, and gets the stack that it has on Linux.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_link_options(-static-libgcc LINKER:--stack,8388608)
endif()

include(CTest)
include(GNUInstallDirs)
add_subdirectory(engine)
if(WIN32)
  add_subdirectory(packaging/windows)
else()
  add_subdirectory(packaging)
  add_subdirectory(tools/art)
  add_subdirectory(tools/synth)
endif()
if(BUILD_TESTING)
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(tools/fit-drafts)
  add_subdirectory(tools/fit-rating)
endif()
