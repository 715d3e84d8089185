// The reports that each version's data generator wrote, which are among the vanilla captures.
#pragma once

#include "sim/data/document.h"
#include "tests/unit.h"

#include <zip.h>

// Opens a version's reports. Close them with zip_discard.
static inline zip_t *game_reports(const sc_game *game) {
    static const char *const zips[SC_GAMES] = {"older/reports-1.21.11.zip",
                                               "older/reports-26.1.zip", "data/reports-26.2.zip",
                                               "26.3/reports-26.3-snapshot-9.zip"};
    g_autofree char *path = capture_path(zips[game->id]);
    zip_t *archive = zip_open(path, ZIP_RDONLY, NULL);
    assert_non_null(archive);
    return archive;
}

// Returns one of them, such as "reports/blocks.json", or NULL. The caller frees it.
static inline cJSON *report_in(zip_t *archive, const char *name) {
    zip_stat_t about;
    if (zip_stat(archive, name, 0, &about) != 0)
        return NULL;
    g_autofree char *text = g_malloc(about.size);
    zip_file_t *file = zip_fopen(archive, name, 0);
    assert_int_equal(zip_fread(file, text, about.size), about.size);
    zip_fclose(file);
    return cJSON_ParseWithLength(text, about.size);
}

// Returns a report that the version must have. The caller frees it.
static inline cJSON *game_report(const sc_game *game, const char *name) {
    zip_t *archive = game_reports(game);
    cJSON *report = report_in(archive, name);
    zip_discard(archive);
    assert_non_null(report);
    return report;
}
