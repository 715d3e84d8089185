// Making the records that the capture tool would have made of a level.
#include "goldens/captures/traces/trace.h"
#include "sim/blocks/containers/containers.h"

#define LEAST_MOVE 1e-9

typedef struct {
    sc_state state;
    sc_stack *slots; // NULL until there has been a container
} cell;

typedef struct {
    int32_t id;
    sc_vec pos;
} sighting;

typedef SC_LIST(sighting) sightings;

struct sc_trace_watch {
    sc_watcher watcher;
    const sc_trace *trace;
    sc_level *level;
    sc_records *records;
    cell *cells;
    sightings seen;
    sc_arena arena;
};

static void take_notice(void *context, const sc_notice *notice) {
    static const char *const verbs[SC_NOTICE_KINDS] = {
        [SC_DID_QUEUE_EVENT] = "queue",   [SC_DID_DROP_EVENT] = "requeue",
        [SC_DID_BLOCK_EVENT] = "run",     [SC_DID_ASK_AROUND] = "neighbors_at",
        [SC_DID_ASK_UPDATE] = "neighbor", [SC_DID_ASK_SHAPE] = "shape"};
    sc_trace_watch *watch = context;
    const char *verb = verbs[notice->kind];
    sc_pos pos = notice->pos;
    if (notice->kind >= SC_DID_ASK_AROUND)
        sc_record_add(watch->records, SC_UPDATE_REQUESTS, 0, pos, "%s (%d, %d, %d) %s", verb, pos.x,
                      pos.y, pos.z, sc_state_info(sc_get_block(watch->level, pos))->name);
    for (sc_channel channel = SC_UPDATE_REQUESTS;
         channel <= SC_EVENT_LOG && verb && notice->kind < SC_DID_ASK_AROUND; channel++)
        sc_record_add(watch->records, channel, 0, pos, "%s (%d, %d, %d) %d %d", verb, pos.x, pos.y,
                      pos.z, notice->first, notice->second);
}

static void append_stack(GString *out, sc_stack stack) {
    if (stack.count)
        g_string_append_printf(out, "%dx minecraft:%s", stack.count, sc_items[stack.item].name);
}

static void scan_slots(sc_trace_watch *watch, cell *known, sc_pos pos, GString *text) {
    const sc_block_entity *entity =
        sc_block_slot_count(known->state) ? sc_find_block_entity(watch->level, pos) : NULL;
    if (entity && !known->slots)
        known->slots = SC_ARENA_NEW(&watch->arena, sc_stack, SC_MAX_SLOTS);
    for (int slot = 0; known->slots && slot < SC_MAX_SLOTS; slot++) {
        sc_stack now = entity ? entity->slots[slot] : (sc_stack){0}, old = known->slots[slot];
        known->slots[slot] = now;
        if (watch->records->tick < 0 || (now.item == old.item && now.count == old.count))
            continue;
        append_stack(g_string_truncate(text, 0), old);
        append_stack(g_string_append(text, " -> "), now);
        sc_record_add(watch->records, SC_INVENTORY_CHANGES, slot, pos, "%s", text->str);
    }
}

static void scan_blocks(sc_trace_watch *watch) {
    g_autoptr(GString) text = g_string_new("");
    bool is_baseline = watch->records->tick < 0;
    cell *known = watch->cells;
    SC_EACH_POS (pos, watch->trace->box) {
        sc_state now =
            sc_level_holds_y(watch->level, pos.y) ? sc_get_block(watch->level, pos) : SC_AIR;
        if (now != known->state) {
            g_string_truncate(text, 0);
            if (!is_baseline)
                sc_state_append_name(text, known->state);
            sc_state_append_name(g_string_append(text, is_baseline ? "" : " -> "), now);
            sc_record_add(watch->records, is_baseline ? SC_PLACED_BLOCKS : SC_BLOCK_CHANGES, 0, pos,
                          "%s", text->str);
        }
        known->state = now;
        scan_slots(watch, known++, pos, text);
    }
}

static const sighting *find_sighting(const sightings *among, int32_t id) {
    for (size_t i = 0; i < among->count; i++)
        if (among->items[i].id == id)
            return &among->items[i];
    return NULL;
}

static void scan_entities(sc_trace_watch *watch) {
    sightings now = {0};
    SC_EACH_ENTITY (entity, watch->level, sc_block_box_bounds(watch->trace->box)) {
        const sighting *before = find_sighting(&watch->seen, entity->id);
        sc_vec pos = sc_vec_subtract(entity->pos, sc_corner_of(watch->trace->origin)),
               step = before ? sc_vec_subtract(pos, before->pos) : pos;
        const char *type = sc_entity_types[entity->type].name;
        SC_PUSH(now, (sighting){entity->id, pos});
        sc_record_entity(watch->records, SC_ENTITY_LOG, entity->id, type, pos, entity->velocity,
                         sc_vehicle_of(entity) ? sc_vehicle_of(entity)->id : 0)
            ->is_random = entity->is_random;
        if (watch->records->tick >= 0 &&
            (!before || fmax(fabs(step.x), fmax(fabs(step.y), fabs(step.z))) > LEAST_MOVE))
            sc_record_entity(watch->records, SC_ENTITY_MOVES, entity->id, type, pos,
                             entity->velocity, 0);
    }
    for (size_t i = 0; i < watch->seen.count; i++)
        if (!find_sighting(&now, watch->seen.items[i].id))
            sc_record_add(watch->records, SC_ENTITY_MOVES, watch->seen.items[i].id, (sc_pos){0},
                          "gone");
    g_free(watch->seen.items);
    watch->seen = now;
}

sc_trace_watch *sc_trace_watch_start(const sc_trace *trace, sc_level *level, sc_records *actual) {
    sc_trace_watch *watch = g_new(sc_trace_watch, 1);
    *watch = (sc_trace_watch){.watcher = {.notice = take_notice, .context = watch},
                              .trace = trace,
                              .level = level,
                              .records = actual,
                              .cells = g_new0(cell, (size_t)sc_block_box_volume(trace->box))};
    sc_records_set_tick(actual, -1);
    sc_trace_watch_end(watch);
    // Without a watcher the level takes its fast paths, and those are checked too.
    if (trace->channels & (1U << SC_UPDATE_REQUESTS | 1U << SC_EVENT_LOG))
        level->watcher = &watch->watcher;
    return watch;
}

void sc_trace_watch_queues(sc_trace_watch *watch, bool is_after) {
    const sc_level *level = watch->level;
    const sc_schedule *schedule = &level->queues->schedules[SC_BLOCK_TICKS];
    sc_ticks all = {0};
    for (size_t i = 0; i < level->queues->events.count; i++) {
        sc_block_event event = level->queues->events.items[i];
        sc_record_add(watch->records, is_after ? SC_EVENTS_AFTER : SC_EVENTS_BEFORE, 0, event.pos,
                      "%s (%d, %d, %d) %d %d", sc_blocks[event.block].name, event.pos.x,
                      event.pos.y, event.pos.z, event.action, event.detail);
    }
    for (size_t i = 0; i < schedule->waiting.count; i++)
        for (size_t j = 0; j < schedule->waiting.items[i]->heap.count; j++)
            SC_PUSH(all, schedule->waiting.items[i]->heap.items[j]);
    sc_record_ticks(watch->records, is_after ? SC_TICKS_AFTER : SC_TICKS_BEFORE, &all);
    g_free(all.items);
}

void sc_trace_watch_end(sc_trace_watch *watch) {
    scan_blocks(watch);
    scan_entities(watch);
}

void sc_trace_watch_free(sc_trace_watch *watch) {
    watch->level->watcher = NULL;
    g_free(watch->cells);
    g_free(watch->seen.items);
    sc_arena_free(&watch->arena);
    g_free(watch);
}
