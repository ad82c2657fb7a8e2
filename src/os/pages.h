/* Large blocks of memory. */
#ifndef FXBAKE_OS_PAGES_H
#define FXBAKE_OS_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* Memory straight from the system, on huge pages where it has them. NULL on failure. */
void *fxb_os_map(size_t size, bool zeroed);
void fxb_os_unmap(void *memory, size_t size);

/* From now on, keeps some unmapped pages for later blocks, where the system allows. A library should not. */
void fxb_os_reuse_pages(void);

#endif
