add_executable(fit-drafts main.c lanes.c songs.c train.c)
target_link_libraries(fit-drafts PRIVATE nf_files nf_draft)
