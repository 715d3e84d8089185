// The reports that each version's data generator wrote, which are among the vanilla captures.
#pragma once

#include "sim/data/document.h"
#include "tests/unit.h"

#include <zip.h>

// Returns one of a version's reports, such as "reports/blocks.json". The caller frees it.
static inline cJSON *game_report(const sc_game *game, const char *name) {
    static const char *const zips[SC_GAMES] = {"older/reports-1.21.11.zip",
                                               "older/reports-26.1.zip", "data/reports-26.2.zip",
                                               "26.3/reports-26.3-snapshot-9.zip"};
    g_autofree char *path = capture_path(zips[game->id]);
    zip_t *archive = zip_open(path, ZIP_RDONLY, NULL);
    zip_stat_t about;
    assert_true(archive && zip_stat(archive, name, 0, &about) == 0);
    g_autofree char *text = g_malloc(about.size);
    zip_file_t *file = zip_fopen(archive, name, 0);
    assert_int_equal(zip_fread(file, text, about.size), about.size);
    zip_fclose(file);
    zip_discard(archive);
    return cJSON_ParseWithLength(text, about.size);
}
