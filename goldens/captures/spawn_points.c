// Reads a table of the world spawns that the game chose. It is recognised by its heading, which
// begins with the columns `last_saved_by`, `seed`, `x`, `y` and `z`. Each row is a case, and is
// measured only with a pack of its own version.
#include "goldens/captures/readers.h"
#include "sim/base/lines.h"
#include "worldgen/ladder/world_spawn.h"

#define HEADING "last_saved_by\tseed\tx\ty\tz"

enum { VERSION_COLUMN, SEED_COLUMN, X_COLUMN, COLUMNS = X_COLUMN + 3 };

typedef struct {
    int64_t seed;
    sc_pos spawn;
} spawn_row;

static bool has_spawn_points(const sc_capture *capture) {
    return g_str_has_prefix(capture->first_line, HEADING);
}

static bool read_row(GStrv columns, spawn_row *row) {
    int64_t at[3];
    if (g_strv_length(columns) < COLUMNS ||
        !g_ascii_string_to_signed(columns[SEED_COLUMN], 10, INT64_MIN, INT64_MAX, &row->seed, NULL))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (!g_ascii_string_to_signed(columns[X_COLUMN + axis], 10, -SC_MAX_BLOCK_COORDINATE,
                                      SC_MAX_BLOCK_COORDINATE, &at[axis], NULL))
            return false;
    row->spawn = (sc_pos){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]};
    return true;
}

static const char *spell(sc_case *judged, sc_pos pos) {
    return sc_case_text(judged, "(%d, %d, %d)", pos.x, pos.y, pos.z);
}

static void compare(const sc_capture *capture, sc_generator *generator, spawn_row row,
                    sc_case *judged) {
    sc_pos found;
    if (!sc_generator_set_seed(generator, row.seed, capture->error) ||
        !sc_find_world_spawn(generator, capture->options->threads, &found, capture->error))
        return;
    bool differs = !sc_pos_equal(found, row.spawn);
    SC_PUSH(judged->tallies, (sc_tally){"spawn points", 1, differs, 0});
    if (differs) {
        sc_difference difference = sc_difference_at(generator->dimension, row.spawn);
        difference.subject = "the world spawn";
        difference.expected = spell(judged, row.spawn);
        difference.actual = spell(judged, found);
        sc_case_add_difference(judged, difference);
    }
    sc_capture_finish_case(capture, judged);
}

static void check_row(const sc_capture *capture, sc_generator *generator, const char *version,
                      spawn_row row) {
    if (!sc_capture_wants(capture, generator->dimension, sc_chunk_of(row.spawn)))
        return;
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s: seed %" G_GINT64_FORMAT,
                                    capture->path, row.seed);
    if (sc_game_named(version, &(sc_error){0}) == generator->game)
        compare(capture, generator, row, judged);
    else
        judged->reason = sc_case_text(judged, "it is of Minecraft %s, and the pack is of %s",
                                      version, generator->game->name);
}

static void check_spawn_points(const sc_capture *capture) {
    g_autoptr(sc_generator) generator = sc_capture_generator(capture, 0, "overworld", "normal");
    sc_lines lines = sc_lines_of(capture->text->str, capture->text->len);
    g_autoptr(GString) line = g_string_new("");
    while (!sc_failed(capture->error) && sc_next_line(&lines, line)) {
        if (line->str[0] == '#' || g_str_has_prefix(line->str, HEADING))
            continue;
        g_auto(GStrv) columns = g_strsplit(line->str, "\t", COLUMNS + 1);
        spawn_row row;
        if (read_row(columns, &row))
            check_row(capture, generator, columns[VERSION_COLUMN], row);
        else
            sc_fail(capture->error, "%s:%d: expected a version, a seed, x, y and z", capture->path,
                    lines.number);
    }
}

const sc_capture_reader sc_spawn_point_reader = {has_spawn_points, check_spawn_points};
