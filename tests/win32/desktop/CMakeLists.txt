# These need a screen and a sound device, so packaging/windows/test-desktop runs them, not ctest.
add_executable(send-keys send_keys.c)
target_link_libraries(send-keys PRIVATE nf_os)
add_executable(test-desktop-keys keys_test.c)
target_link_libraries(test-desktop-keys PRIVATE test_game libnotefall-sdl)
target_compile_definitions(test-desktop-keys PRIVATE NF_SEND_KEYS="$<TARGET_FILE:send-keys>")
add_dependencies(test-desktop-keys send-keys)

add_executable(test-desktop-sound sound_test.c)
target_link_libraries(test-desktop-sound PRIVATE test_game)
target_link_options(test-desktop-sound PRIVATE LINKER:--wrap=nf_low_latency_output_open)
