add_executable(fit-rating main.c)
target_link_libraries(fit-rating PRIVATE nf_files nf_rating)
