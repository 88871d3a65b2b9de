// Allocation never returns NULL. Every input has a size limit and every save is atomic, so when
// memory does run out the program can say so and exit with no file damaged.
#pragma once
#include "base/basics.h"

#include <stdlib.h>

void *nf_alloc(size_t count, size_t size); // Zeroed.
void *nf_resize(void *block, size_t count, size_t size);
_Noreturn void nf_out_of_memory(void);

#define NF_NEW(type) ((type *)nf_alloc(1, sizeof(type)))
