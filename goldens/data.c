#include "goldens/data.h"

#include "sim/data/archive.h"

#include <assert.h>

// scripts/tables/embed.py generates this table. Its last entry has a NULL path.
extern const sc_embedded_file sc_golden_files[];

cJSON *sc_golden_data(const char *name) {
    const sc_embedded_file *file = sc_golden_files;
    while (file->path && strcmp(file->path, name) != 0)
        file++;
    assert(file->path);
    return cJSON_Parse(file->text);
}
