#include "os/atomic_file.h"

#include <errno.h>
#include <stdlib.h>

#include "core/text.h"
#include "os/path.h"

// The name has only a hash of the target's name, which may already have the maximum length.
char *lv_atomic_file_name(const char *target, unsigned long process, int attempt) {
    char name[64];
    snprintf(name, sizeof name, ".landview-%lu-%08x-%d.part", process, (unsigned)lv_text_hash(target), attempt);
    char *folder = lv_path_folder(target), *path = folder ? lv_path_join(folder, name) : NULL;
    free(folder);
    if (!path)
        errno = ENOMEM;
    return path;
}
