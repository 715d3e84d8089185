#include "goldens/suite/seed_rows.h"

// Puts one seed in place of {seed} in texts, and remembers whether any text had it.
typedef struct {
    sc_arena *arena;
    int64_t seed;
    bool has_filled;
} substitution;

static const char *fill(substitution *self, const char *text) {
    if (!text || !strstr(text, SC_SEED_PLACEHOLDER))
        return text;
    g_autofree char *filled = sc_fill_seed(text, self->seed);
    self->has_filled = true;
    return sc_arena_text(self->arena, filled);
}

static const char *const *fill_list(substitution *self, const char *const *texts) {
    if (!texts)
        return NULL;
    size_t count = 0;
    while (texts[count])
        count++;
    const char **filled = SC_ARENA_NEW(self->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        filled[i] = fill(self, texts[i]);
    return filled;
}

static sc_row_side fill_side(substitution *self, sc_row_side side) {
    return (sc_row_side){fill(self, side.path), fill_list(self, side.words), side.is_simctl};
}

// Turns a row into the one for that seed, with the seed in its name too. Returns false if its
// commands and paths do not mention {seed}.
static bool fill_row(sc_manifest *manifest, sc_row *row, int64_t seed) {
    substitution self = {&manifest->arena, seed, false};
    row->captures = fill_list(&self, row->captures);
    row->actual = fill_side(&self, row->actual);
    row->expected = fill_side(&self, row->expected);
    row->golden = fill(&self, row->golden);
    if (!self.has_filled)
        return false;
    g_autofree char *name = g_strconcat(row->name, ", seed " SC_SEED_PLACEHOLDER, NULL);
    row->written_name = row->name;
    row->name = fill(&self, strstr(row->name, SC_SEED_PLACEHOLDER) ? row->name : name);
    row->seed = fill(&self, SC_SEED_PLACEHOLDER);
    return true;
}

// Appends a row for each seed that was `given`, or for each of the row's own if none was.
static void expand_row(sc_manifest *manifest, sc_row row, const sc_seed_list *given,
                       sc_error *error) {
    SC_AUTO sc_seed_list own = {0};
    if (row.seeds && !given->count)
        sc_seed_list_read(&own, row.seeds, manifest->folder, error);
    const sc_seed_list *seeds = given->count ? given : &own;
    if (seeds->count == 0)
        sc_fail(error,
                "it mentions " SC_SEED_PLACEHOLDER ", so give it \"seeds\" or pass --seed-list");
    if (row.golden && !strstr(row.golden, SC_SEED_PLACEHOLDER))
        sc_fail(error,
                "each seed needs a golden of its own: put " SC_SEED_PLACEHOLDER " in its path");
    for (size_t i = 0; i < seeds->count && !sc_failed(error); i++) {
        SC_PUSH(manifest->rows, row);
        fill_row(manifest, &manifest->rows.items[manifest->rows.count - 1], seeds->items[i]);
    }
}

bool sc_expand_seed_rows(sc_manifest *manifest, const sc_seed_list *seeds, sc_error *error) {
    size_t count = manifest->rows.count;
    g_autofree sc_row *written = g_memdup2(manifest->rows.items, count * sizeof(sc_row));
    bool any = false;
    manifest->rows.count = 0;
    for (size_t i = 0; i < count && !sc_failed(error); i++) {
        // Filling in a copy, with any seed, shows whether the row mentions {seed}.
        sc_row trial = written[i];
        if (fill_row(manifest, &trial, 0))
            expand_row(manifest, written[i], seeds, error);
        else if (trial.seeds)
            sc_fail(error, "it has \"seeds\", but never mentions " SC_SEED_PLACEHOLDER);
        else
            SC_PUSH(manifest->rows, written[i]);
        any |= trial.seed != NULL;
        if (sc_failed(error))
            sc_fail_within(error, "%s: rows[%zu]", manifest->path, i);
    }
    if (seeds->count && !any)
        sc_fail(error,
                "--seed-list is for rows that mention " SC_SEED_PLACEHOLDER ", and none does");
    return !sc_failed(error);
}
