find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# A file in posix/, or named NAME_posix.c, is left out on Windows; and one of win32 elsewhere.
if(WIN32)
  set(other_platform posix)
else()
  set(other_platform win32)
  set(font_finder fontconfig)
endif()

pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(PARSERS REQUIRED IMPORTED_TARGET libcjson yaml-0.1 liblzma)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.66)
pkg_check_modules(HTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.71)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.35)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET
  sndfile flac libmpg123>=1.25 soxr ogg vorbis vorbisenc vorbisfile opus opusfile libebur128)
# Only its headers: audio/codecs/ffmpeg.h loads it on first use.
pkg_check_modules(FFMPEG REQUIRED libavformat libavcodec libavutil libswscale)
pkg_check_modules(FFT REQUIRED IMPORTED_TARGET kissfft-float)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_mixer SDL2_image)
pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi ${font_finder})
pkg_check_modules(X11 IMPORTED_TARGET x11)
# Its pkg-config file names only the C++ library.
find_library(SOUNDTOUCH SoundTouchDll REQUIRED)

if(WIN32)
  # SDL would put a main function of its own before ours, and make every program a windowed one.
  foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_LINK_LIBRARIES)
    get_property(values TARGET PkgConfig::SDL PROPERTY ${property})
    list(FILTER values EXCLUDE REGEX "SDL_main|SDL2main|mingw32(\\.a)?$|-mwindows")
    set_property(TARGET PkgConfig::SDL PROPERTY ${property} ${values})
  endforeach()
  set_property(TARGET PkgConfig::SDL APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS SDL_MAIN_HANDLED)
endif()

# An assertion names its file from the top of the project, not by where it was built.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# Each folder is a library, and links only the layers that it may use.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/${other_platform}/|_${other_platform}\\.c$")
  list(FILTER sources EXCLUDE REGEX "/(key_source|idle_inhibitor)_[a-z0-9]+\\.c$")
  add_library(nf_${name} STATIC ${sources})
  target_link_libraries(nf_${name} PUBLIC ${ARGN})
  set_target_properties(nf_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()

add_layer(base m PkgConfig::UTF8PROC PkgConfig::MD)
add_layer(os nf_base Threads::Threads ${CMAKE_DL_LIBS})
add_layer(geometry nf_base)
add_layer(actions nf_base)
add_layer(chart nf_base)
add_layer(judge nf_chart)
add_layer(rating nf_chart)
add_layer(edit nf_chart nf_geometry)
add_layer(formats nf_judge nf_edit nf_os PkgConfig::PARSERS)
add_layer(audio nf_chart nf_os PkgConfig::CODECS ${SOUNDTOUCH})
add_layer(analysis nf_audio PkgConfig::FFT)
add_layer(draft nf_analysis nf_rating)
add_layer(files nf_formats PkgConfig::ZIP)
add_layer(store nf_actions nf_files nf_rating PkgConfig::SQLITE)
add_layer(protocol nf_formats)
add_layer(server nf_protocol nf_store PkgConfig::HTTPD)
add_layer(gameplay nf_audio nf_files)
add_layer(platform nf_actions nf_audio nf_geometry PkgConfig::SDL PkgConfig::TEXT)
add_layer(skin nf_platform nf_files)
add_layer(video nf_platform nf_files)
add_layer(publish nf_platform nf_files)
add_layer(client nf_protocol nf_publish PkgConfig::CURL)
add_layer(ui nf_skin nf_store nf_video)
add_layer(screens nf_ui nf_client nf_server nf_publish nf_gameplay nf_draft)

target_include_directories(nf_base PUBLIC . ../include)
target_compile_definitions(nf_base PUBLIC _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
if(WIN32) # Windows 10, and printf and strtod as C11 has them.
  target_compile_definitions(nf_base PUBLIC _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES
                                            __USE_MINGW_ANSI_STDIO=1)
  target_link_libraries(nf_os PUBLIC ws2_32 iphlpapi bcrypt)
endif()
target_include_directories(nf_audio SYSTEM PRIVATE ${FFMPEG_INCLUDE_DIRS})
target_include_directories(nf_video SYSTEM PRIVATE ${FFMPEG_INCLUDE_DIRS})

# See platform/input/key_source.h.
function(add_key_source name)
  target_sources(nf_platform PRIVATE platform/input/key_source_${name}.c)
  target_link_libraries(nf_platform PRIVATE ${ARGN})
  set(key_sources "${key_sources}&nf_${name}_key_source," PARENT_SCOPE)
endfunction()

if(WIN32)
  add_key_source(win32)
  target_link_libraries(nf_platform PRIVATE avrt ole32) # For WASAPI.
endif()
if(X11_FOUND)
  add_key_source(x11 PkgConfig::X11)
endif()
pkg_check_modules(WAYLAND IMPORTED_TARGET wayland-client>=1.11)
if(WAYLAND_FOUND)
  add_key_source(wayland PkgConfig::WAYLAND)
  target_sources(nf_platform PRIVATE platform/idle_inhibitor_wayland.c)
  set(idle_inhibitors "&nf_wayland_idle_inhibitor,")
endif()
set_source_files_properties(platform/screen_saver.c PROPERTIES
  COMPILE_DEFINITIONS "NF_IDLE_INHIBITORS=${idle_inhibitors}")
set_source_files_properties(platform/input/key_timestamps.c PROPERTIES
  COMPILE_DEFINITIONS "NF_KEY_SOURCES=${key_sources}")

# Lets a layer carry a file, by including NAME_bytes.inc: a list of its bytes.
function(embed layer name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0,\n" bytes ${bytes})
  file(CONFIGURE OUTPUT generated/${name}_bytes.inc CONTENT ${bytes})
  target_include_directories(nf_${layer} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

embed(files schema ${PROJECT_SOURCE_DIR}/schema/notefall.schema.json)
embed(platform icon ${CMAKE_CURRENT_SOURCE_DIR}/assets/icon.png)

# files/bundled_data.c finds the data from where the program is. A build folder gets relative links to it.
if(WIN32)
  set(way assets)
else()
  file(RELATIVE_PATH way ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/games/notefall)
endif()
set_source_files_properties(files/bundled_data.c PROPERTIES COMPILE_DEFINITIONS NF_INSTALLED_DATA="${way}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/games/notefall)
get_filename_component(links ${PROJECT_BINARY_DIR}/share/games/notefall REALPATH)
foreach(folder ../charts ../songs assets/skins)
  get_filename_component(name ${folder} NAME)
  get_filename_component(folder ${folder} REALPATH)
  file(RELATIVE_PATH way ${links} ${folder})
  file(CREATE_LINK ${way} ${links}/${name} SYMBOLIC)
endforeach()

# A public library takes from the layers only what it needs, and exports only notefall_* names.
function(add_public_library name)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
  add_library(lib${name} SHARED ${ARGN})
  add_library(notefall::${name} ALIAS lib${name})
  target_link_options(lib${name} PRIVATE LINKER:--as-needed,--gc-sections,--version-script=${exports})
  if(WIN32) # The headers mark no exports, so the same script picks them from all there are.
    target_link_options(lib${name} PRIVATE LINKER:--export-all-symbols)
  endif()
  target_include_directories(lib${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(lib${name} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

file(GLOB api_sources CONFIGURE_DEPENDS api/*.c)
add_public_library(notefall ${api_sources})
target_link_libraries(libnotefall PRIVATE nf_gameplay)

file(GLOB api_sdl_sources CONFIGURE_DEPENDS api/sdl/*.c)
add_public_library(notefall-sdl ${api_sdl_sources} api/internal.c)
target_link_libraries(libnotefall-sdl PUBLIC libnotefall PRIVATE nf_gameplay nf_platform)
set_target_properties(libnotefall-sdl PROPERTIES INSTALL_RPATH $ORIGIN) # Where libnotefall is.

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_library(nf_cli OBJECT ${cli_sources})
target_link_libraries(nf_cli PUBLIC nf_screens)
add_executable(notefall WIN32)
target_link_libraries(notefall PRIVATE nf_cli)
target_link_options(notefall PRIVATE LINKER:--as-needed)
set_target_properties(notefall PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
