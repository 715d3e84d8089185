#include "goldens/sweep/outcome.h"

#include "corpus/corpus_files/timeline.h"
#include "corpus/source.h"

// Rotates a block state's name back. One that is not the game's is left as it is.
static const char *unturn_state(sc_sweep_outcome *self, sc_session_move move, const char *name) {
    sc_state_pattern pattern;
    sc_error foreign = {0};
    g_autoptr(GString) text = g_string_new(name);
    if (move.quarters && sc_pattern_parse(&pattern, name, &foreign))
        sc_state_append_name(
            g_string_truncate(text, 0),
            sc_transform_state((sc_transform){SC_NO_MIRROR, -move.quarters & 3}, pattern.state));
    return sc_arena_text(&self->arena, text->str);
}

static int by_place(const void *first, const void *second, void *context) {
    const sc_observed_change *a = first, *b = second;
    int order = strcmp(a->subject, b->subject);
    if (order == 0)
        order = strcmp(a->dimension, b->dimension);
    return order ? order
                 : sc_block_change_compare(&(sc_block_change){.pos = a->pos},
                                           &(sc_block_change){.pos = b->pos}, NULL);
}

static int by_tick(const void *first, const void *second, void *context) {
    int order = SC_COMPARE(((const sc_observed_change *)first)->tick,
                           ((const sc_observed_change *)second)->tick);
    return order ? order : by_place(first, second, NULL);
}

// Adds the change `at` with a block entity's items, if it has any.
static void add_items(sc_sweep_outcome *self, const sc_nbt *block_entity, sc_observed_change at) {
    g_autoptr(GString) text = g_string_new("");
    SC_NBT_EACH (stack, sc_nbt_child(block_entity, "Items")) {
        g_string_append_printf(text, "%s%d x %s in slot %d", text->len ? ", " : "",
                               (int)sc_nbt_integer(stack, "count", 1), sc_nbt_text(stack, "id", ""),
                               (int)sc_nbt_integer(stack, "Slot", 0));
    }
    at.to = sc_arena_text(&self->arena, text->str);
    if (text->len)
        SC_PUSH_IN(&self->arena, self->changes, at);
}

static void add_containers(sc_sweep_outcome *self, const sc_source *run,
                           const sc_source_entry *entry, sc_session_move move, int32_t tick,
                           sc_error *error) {
    g_autoptr(sc_chunk) chunk = sc_source_chunk(run, entry, error);
    SC_NBT_EACH (block_entity, chunk ? chunk->block_entities : NULL) {
        sc_pos pos = {(int32_t)sc_nbt_integer(block_entity, "x", 0),
                      (int32_t)sc_nbt_integer(block_entity, "y", 0),
                      (int32_t)sc_nbt_integer(block_entity, "z", 0)};
        add_items(self, block_entity,
                  (sc_observed_change){tick, sc_arena_text(&self->arena, entry->place.dimension),
                                       sc_unmove_pos(move, pos), "items", "nothing", NULL});
    }
}

// `is_dirty` is indexed like the run's entries.
static void mark_touched(const sc_source *run, sc_place place, bool *is_dirty) {
    const sc_source_entry *entry = sc_source_find(run, place);
    if (entry)
        is_dirty[entry - run->entries.items] = true;
}

// Takes the block changes from the run's timeline, and the items from its final chunks. Containers
// count only in the chunks in which a block or a block entity changed.
static void read_run(sc_sweep_outcome *self, const sc_source *run, sc_session_move move,
                     int32_t last_tick, sc_error *error) {
    g_autofree bool *is_dirty = g_new0(bool, run->entries.count + 1);
    sc_tick_record record = {0};
    for (sc_lines lines = sc_lines_of(run->timeline->str, run->timeline->len);
         sc_timeline_next(&lines, run->path, &record, error);) {
        const char *dimension = sc_arena_text(&self->arena, record.dimension);
        for (size_t i = 0; i < record.blocks.count; i++) {
            sc_block_change change = record.blocks.items[i];
            SC_PUSH_IN(&self->arena, self->changes,
                       (sc_observed_change){record.tick, dimension, sc_unmove_pos(move, change.pos),
                                            "blocks", unturn_state(self, move, change.from),
                                            unturn_state(self, move, change.to)});
        }
        for (size_t i = 0; i < record.blocks.count; i++)
            mark_touched(run, (sc_place){dimension, sc_chunk_of(record.blocks.items[i].pos)},
                         is_dirty);
        for (size_t i = 0; i < record.digests.count; i++)
            if (record.digests.items[i].layer == SC_LAYER_BLOCK_ENTITIES)
                mark_touched(run, (sc_place){dimension, record.digests.items[i].chunk}, is_dirty);
    }
    sc_tick_record_clear(&record);
    for (size_t i = 0; i < run->entries.count; i++)
        if (is_dirty[i])
            add_containers(self, run, &run->entries.items[i], move, last_tick, error);
}

static void append_state(GString *text, const sc_observed_change *at) {
    g_string_append_printf(text, "%s %d %d %d %s\n", at->dimension, at->pos.x, at->pos.y, at->pos.z,
                           at->to);
}

// The sort is stable, so sorting by place leaves each place's changes in the order of their ticks:
// the first has its starting state, and the last its final one. The changes end up sorted by tick.
static void compute_hashes(sc_sweep_outcome *self) {
    g_autoptr(GString) text = g_string_new("");
    const sc_observed_change *all = self->changes.items;
    SC_SORT(self->changes, by_place);
    for (size_t i = 0, first = 0; i < self->changes.count; i++) {
        if (i + 1 < self->changes.count && by_place(&all[i], &all[i + 1], NULL) == 0)
            continue;
        if (strcmp(all[first].from, all[i].to) != 0)
            append_state(text, &all[i]);
        first = i + 1;
    }
    self->final_state = sc_sha256(text->str, text->len);
    SC_SORT(self->changes, by_tick);
    for (size_t i = 0; i < self->changes.count; i++) {
        g_string_append_printf(text, "%d ", all[i].tick);
        append_state(text, &all[i]);
    }
    for (size_t i = 0; i < self->unmet_lines.count; i++)
        g_string_append_printf(text, "%d\n", self->unmet_lines.items[i]);
    self->whole = sc_sha256(text->str, text->len);
}

sc_sweep_outcome *sc_sweep_outcome_read(sc_session_move move, const sc_replay_result *result,
                                        const char *run_path, sc_error *error) {
    g_autoptr(sc_source) run = sc_source_open(run_path, error);
    if (!run)
        return NULL;
    sc_sweep_outcome *self = g_new0(sc_sweep_outcome, 1);
    if (run->timeline)
        read_run(self, run, move, result->ticks, error);
    for (size_t i = 0; i < result->outcomes.count; i++)
        if (result->outcomes.items[i].judgement == SC_NOT_MET)
            SC_PUSH_IN(&self->arena, self->unmet_lines, result->outcomes.items[i].line->line);
    if (result->unsupported.count)
        self->unsupported = sc_arena_text(&self->arena, result->unsupported.items[0]);
    compute_hashes(self);
    return self;
}

void sc_sweep_outcome_free(sc_sweep_outcome *outcome) {
    if (!outcome)
        return;
    sc_arena_free(&outcome->arena);
    g_free(outcome);
}

// Returns NULL past the last change.
static const sc_observed_change *change_at(const sc_sweep_outcome *outcome, size_t index) {
    return index < outcome->changes.count ? &outcome->changes.items[index] : NULL;
}

// A change that is missing counts as later than any other.
static int compare_changes(const sc_observed_change *a, const sc_observed_change *b) {
    if (!a)
        return 1;
    if (!b)
        return -1;
    return by_tick(a, b, NULL);
}

bool sc_find_outcome_difference(const sc_sweep_outcome *expected, const sc_sweep_outcome *actual,
                                sc_difference *where) {
    for (size_t i = 0; i < MAX(expected->changes.count, actual->changes.count); i++) {
        const sc_observed_change *in_expected = change_at(expected, i),
                                 *in_actual = change_at(actual, i);
        int order = compare_changes(in_expected, in_actual);
        if (order == 0 && strcmp(in_expected->to, in_actual->to) == 0)
            continue;
        const sc_observed_change *first = order <= 0 ? in_expected : in_actual;
        *where = sc_difference_at(first->dimension, first->pos);
        where->has_tick = true;
        where->has_chunk = where->has_section = false;
        where->tick = first->tick;
        where->subject = first->subject;
        // The side that lacks this change still has what was there before it.
        where->expected = order <= 0 ? in_expected->to : first->from;
        where->actual = order >= 0 ? in_actual->to : first->from;
        return true;
    }
    return false;
}
