#include "goldens/sweep/outcome.h"

#include "corpus/corpus_files/timeline.h"
#include "corpus/source.h"

static const char *unturned(sc_behaviour *self, sc_move move, const char *name) {
    sc_state_pattern pattern;
    sc_error foreign = {0};
    g_autoptr(GString) text = g_string_new(name);
    if (move.quarters && sc_pattern_parse(&pattern, name, &foreign))
        sc_state_append_name(
            g_string_truncate(text, 0),
            sc_turn_state((sc_turn){SC_NO_MIRROR, -move.quarters & 3}, pattern.state));
    return sc_arena_text(&self->arena, text->str);
}

static int by_place(const void *first, const void *second, void *context) {
    const sc_happening *a = first, *b = second;
    int order = strcmp(a->subject, b->subject);
    order = order ? order : strcmp(a->dimension, b->dimension);
    return order ? order
                 : sc_block_change_compare(&(sc_block_change){.pos = a->pos},
                                           &(sc_block_change){.pos = b->pos}, NULL);
}

static int by_tick(const void *first, const void *second, void *context) {
    int order =
        SC_COMPARE(((const sc_happening *)first)->tick, ((const sc_happening *)second)->tick);
    return order ? order : by_place(first, second, NULL);
}

static void add_items(sc_behaviour *self, const sc_nbt *entity, sc_happening at) {
    g_autoptr(GString) text = g_string_new("");
    SC_NBT_EACH (stack, sc_nbt_child(entity, "Items")) {
        g_string_append_printf(text, "%s%d x %s in slot %d", text->len ? ", " : "",
                               (int)sc_nbt_integer(stack, "count", 1), sc_nbt_text(stack, "id", ""),
                               (int)sc_nbt_integer(stack, "Slot", 0));
    }
    at.to = sc_arena_text(&self->arena, text->str);
    if (text->len)
        SC_PUSH(self->happenings, at);
}

static void add_containers(sc_behaviour *self, const sc_source *run, const sc_source_entry *entry,
                           sc_move move, int32_t tick, sc_error *error) {
    g_autoptr(sc_chunk) chunk = sc_source_chunk(run, entry, error);
    SC_NBT_EACH (entity, chunk ? chunk->block_entities : NULL) {
        sc_pos pos = {(int32_t)sc_nbt_integer(entity, "x", 0),
                      (int32_t)sc_nbt_integer(entity, "y", 0),
                      (int32_t)sc_nbt_integer(entity, "z", 0)};
        add_items(self, entity,
                  (sc_happening){tick, sc_arena_text(&self->arena, entry->place.dimension),
                                 sc_unmove_pos(move, pos), "items", "nothing", NULL});
    }
}

// Containers count only in the chunks in which a block or a block entity changed.
static void read_run(sc_behaviour *self, const sc_source *run, sc_move move, int32_t last_tick,
                     sc_error *error) {
    g_autofree bool *is_touched = g_new0(bool, run->entries.count + 1);
    sc_tick_record record = {0};
    for (sc_lines lines = sc_lines_of(run->timeline->str, run->timeline->len);
         sc_timeline_next(&lines, run->path, &record, error);) {
        const char *dimension = sc_arena_text(&self->arena, record.dimension);
        for (size_t i = 0; i < record.blocks.count; i++) {
            sc_block_change change = record.blocks.items[i];
            SC_PUSH(self->happenings,
                    (sc_happening){record.tick, dimension, sc_unmove_pos(move, change.pos),
                                   "blocks", unturned(self, move, change.from),
                                   unturned(self, move, change.to)});
        }
        for (size_t i = 0; i < record.blocks.count + record.digests.count; i++) {
            const sc_moved_digest *moved =
                i < record.digests.count ? &record.digests.items[i] : NULL;
            sc_chunk_pos chunk =
                moved ? moved->chunk
                      : sc_chunk_of(record.blocks.items[i - record.digests.count].pos);
            const sc_source_entry *entry = sc_source_find(run, (sc_place){dimension, chunk});
            if (entry && (!moved || moved->layer == SC_LAYER_BLOCK_ENTITIES))
                is_touched[entry - run->entries.items] = true;
        }
    }
    sc_tick_record_clear(&record);
    for (size_t i = 0; i < run->entries.count; i++)
        if (is_touched[i])
            add_containers(self, run, &run->entries.items[i], move, last_tick, error);
}

static void append_state(GString *text, const sc_happening *at) {
    g_string_append_printf(text, "%s %d %d %d %s\n", at->dimension, at->pos.x, at->pos.y, at->pos.z,
                           at->to);
}

static void sum_up(sc_behaviour *self) {
    g_autoptr(GString) text = g_string_new("");
    const sc_happening *all = self->happenings.items;
    SC_SORT(self->happenings, by_place);
    for (size_t i = 0, first = 0; i < self->happenings.count; i++) {
        if (i + 1 < self->happenings.count && by_place(&all[i], &all[i + 1], NULL) == 0)
            continue;
        if (strcmp(all[first].from, all[i].to) != 0)
            append_state(text, &all[i]);
        first = i + 1;
    }
    self->ending = sc_sha256(text->str, text->len);
    SC_SORT(self->happenings, by_tick);
    for (size_t i = 0; i < self->happenings.count; i++) {
        g_string_append_printf(text, "%d ", all[i].tick);
        append_state(text, &all[i]);
    }
    for (size_t i = 0; i < self->unmet_lines.count; i++)
        g_string_append_printf(text, "%d\n", self->unmet_lines.items[i]);
    self->whole = sc_sha256(text->str, text->len);
}

sc_behaviour *sc_behaviour_of(sc_move move, const sc_replay_result *result, const char *run_path,
                              sc_error *error) {
    g_autoptr(sc_source) run = sc_source_open(run_path, error);
    if (!run)
        return NULL;
    sc_behaviour *self = g_new0(sc_behaviour, 1);
    if (run->timeline)
        read_run(self, run, move, result->ticks, error);
    for (size_t i = 0; i < result->outcomes.count; i++)
        if (result->outcomes.items[i].judgement == SC_NOT_MET)
            SC_PUSH(self->unmet_lines, result->outcomes.items[i].line->line);
    if (result->unsupported.count)
        self->gap = sc_arena_text(&self->arena, result->unsupported.items[0]);
    sum_up(self);
    return self;
}

void sc_behaviour_free(sc_behaviour *behaviour) {
    if (!behaviour)
        return;
    g_free(behaviour->happenings.items);
    g_free(behaviour->unmet_lines.items);
    sc_arena_free(&behaviour->arena);
    g_free(behaviour);
}

bool sc_behaviours_part(const sc_behaviour *expected, const sc_behaviour *actual,
                        sc_difference *where) {
    for (size_t i = 0; i < MAX(expected->happenings.count, actual->happenings.count); i++) {
        const sc_happening *e = i < expected->happenings.count ? &expected->happenings.items[i]
                                                               : NULL,
                           *a = i < actual->happenings.count ? &actual->happenings.items[i] : NULL;
        int order = !e ? 1 : !a ? -1 : by_tick(e, a, NULL);
        if (order == 0 && strcmp(e->to, a->to) == 0)
            continue;
        const sc_happening *first = order <= 0 ? e : a;
        *where = sc_difference_at(first->dimension, first->pos);
        where->has_tick = true;
        where->has_chunk = where->has_section = false;
        where->tick = first->tick;
        where->subject = first->subject;
        where->expected = order <= 0 ? e->to : a->from;
        where->actual = order >= 0 ? a->to : e->from;
        return true;
    }
    return false;
}
