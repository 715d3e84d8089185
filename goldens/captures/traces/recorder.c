// Makes the records that the capture tool would have made of a level, without changing the level.
//
// Changes to blocks, inventories and entities are found by scanning the watched box after each tick
// and comparing it with the scan before. Block events and requests for updates are reported by the
// level as they happen.
#include "goldens/captures/traces/trace.h"
#include "sim/blocks/containers/containers.h"

// An entity counts as having moved if it went further than this, in blocks, along some axis.
#define MIN_MOVE 1e-9

// A block of the watched box, as of the latest scan.
typedef struct {
    sc_state state;
    sc_stack *slots; // NULL until there has been a container
} cell;

// An entity, as of the latest scan. Its position counts from the trace's origin.
typedef struct {
    int32_t id;
    sc_vec pos;
} seen_entity;

typedef SC_LIST(seen_entity) seen_entities;

struct sc_trace_recorder {
    sc_trace_listener listener;
    const sc_trace *trace;
    sc_level *level;
    sc_records *records;
    cell *cells;        // in the order of SC_EACH_POS
    seen_entities seen; // replaced in each tick, so the arena does not own it
    sc_arena arena;
};

static void record_event(void *context, const sc_trace_event *event) {
    // These are the capture tool's words. It did not record the kinds that have none.
    static const char *const verbs[SC_TRACE_EVENT_KINDS] = {
        [SC_DID_QUEUE_EVENT] = "queue",       [SC_DID_DROP_EVENT] = "requeue",
        [SC_DID_BLOCK_EVENT] = "run",         [SC_DID_REQUEST_NEIGHBOUR_UPDATES] = "neighbors_at",
        [SC_DID_REQUEST_UPDATE] = "neighbor", [SC_DID_REQUEST_SHAPE_UPDATE] = "shape"};
    sc_trace_recorder *recorder = context;
    const char *verb = verbs[event->kind];
    sc_pos pos = event->pos;
    if (!verb)
        return;
    if (event->kind >= SC_DID_REQUEST_NEIGHBOUR_UPDATES) {
        sc_record_add(recorder->records, SC_UPDATE_REQUESTS, 0, pos, "%s (%d, %d, %d) %s", verb,
                      pos.x, pos.y, pos.z, sc_state_info(sc_get_block(recorder->level, pos))->name);
        return;
    }
    // A block event is listed both among the requests for updates and in a log of its own.
    for (sc_channel channel = SC_UPDATE_REQUESTS; channel <= SC_EVENT_LOG; channel++)
        sc_record_add(recorder->records, channel, 0, pos, "%s (%d, %d, %d) %d %d", verb, pos.x,
                      pos.y, pos.z, event->first, event->second);
}

static void append_stack(GString *out, sc_stack stack) {
    if (stack.count)
        g_string_append_printf(out, "%dx minecraft:%s", stack.count, sc_items[stack.item].name);
}

// Records the slots whose item or count has changed. A container that has gone counts as empty.
// `text` is scratch space.
static void scan_slots(sc_trace_recorder *recorder, cell *known, sc_pos pos, GString *text) {
    const sc_block_entity *entity =
        sc_block_slot_count(known->state) ? sc_find_block_entity(recorder->level, pos) : NULL;
    if (entity && !known->slots)
        known->slots = SC_ARENA_NEW(&recorder->arena, sc_stack, SC_MAX_SLOTS);
    for (int slot = 0; known->slots && slot < SC_MAX_SLOTS; slot++) {
        sc_stack now = entity ? entity->slots[slot] : (sc_stack){0}, old = known->slots[slot];
        known->slots[slot] = now;
        if (recorder->records->tick < 0 || (now.item == old.item && now.count == old.count))
            continue;
        append_stack(g_string_truncate(text, 0), old);
        append_stack(g_string_append(text, " -> "), now);
        sc_record_add(recorder->records, SC_INVENTORY_CHANGES, slot, pos, "%s", text->str);
    }
}

static void scan_blocks(sc_trace_recorder *recorder) {
    g_autoptr(GString) text = g_string_new("");
    bool is_baseline = recorder->records->tick < 0;
    cell *known = recorder->cells;
    SC_EACH_POS (pos, recorder->trace->box) {
        sc_state now = sc_level_contains_y(recorder->level, pos.y)
                           ? sc_get_block(recorder->level, pos)
                           : SC_AIR;
        if (now != known->state) {
            g_string_truncate(text, 0);
            if (!is_baseline)
                sc_state_append_name(text, known->state);
            sc_state_append_name(g_string_append(text, is_baseline ? "" : " -> "), now);
            sc_record_add(recorder->records, is_baseline ? SC_PLACED_BLOCKS : SC_BLOCK_CHANGES, 0,
                          pos, "%s", text->str);
        }
        known->state = now;
        scan_slots(recorder, known++, pos, text);
    }
}

static const seen_entity *find_seen_entity(const seen_entities *among, int32_t id) {
    for (size_t i = 0; i < among->count; i++)
        if (among->items[i].id == id)
            return &among->items[i];
    return NULL;
}

static void scan_entities(sc_trace_recorder *recorder) {
    seen_entities now = {0};
    SC_EACH_ENTITY (entity, recorder->level, sc_block_box_bounds(recorder->trace->box)) {
        const seen_entity *before = find_seen_entity(&recorder->seen, entity->id);
        sc_vec pos = sc_vec_subtract(entity->pos, sc_corner_of(recorder->trace->origin)),
               step = before ? sc_vec_subtract(pos, before->pos) : pos;
        const char *type = sc_entity_types[entity->type].name;
        SC_PUSH(now, (seen_entity){entity->id, pos});
        const sc_entity *vehicle = sc_vehicle_of(entity);
        sc_record *logged = sc_record_entity(recorder->records, SC_ENTITY_LOG, entity->id, type,
                                             pos, entity->velocity, vehicle ? vehicle->id : 0);
        logged->is_random = entity->is_random;
        bool has_moved = !before || fmax(fabs(step.x), fmax(fabs(step.y), fabs(step.z))) > MIN_MOVE;
        if (recorder->records->tick >= 0 && has_moved)
            sc_record_entity(recorder->records, SC_ENTITY_MOVES, entity->id, type, pos,
                             entity->velocity, 0);
    }
    for (size_t i = 0; i < recorder->seen.count; i++)
        if (!find_seen_entity(&now, recorder->seen.items[i].id))
            sc_record_add(recorder->records, SC_ENTITY_MOVES, recorder->seen.items[i].id,
                          (sc_pos){0}, "gone");
    SC_LIST_FREE(recorder->seen);
    recorder->seen = now;
}

sc_trace_recorder *sc_trace_recorder_start(const sc_trace *trace, sc_level *level,
                                           sc_records *actual) {
    sc_trace_recorder *recorder = g_new(sc_trace_recorder, 1);
    *recorder = (sc_trace_recorder){.listener = {.on_event = record_event, .context = recorder},
                                    .trace = trace,
                                    .level = level,
                                    .records = actual,
                                    .cells = g_new0(cell, (size_t)sc_block_box_volume(trace->box))};
    sc_records_set_tick(actual, -1);
    sc_trace_record_changes(recorder);
    // Listen only if the trace needs it. A level with no listener takes its fast paths, so the
    // other cases check those.
    if (trace->channels & (1U << SC_UPDATE_REQUESTS | 1U << SC_EVENT_LOG))
        sc_server_set_trace_listener(level->server, &recorder->listener);
    return recorder;
}

void sc_trace_record_queues(sc_trace_recorder *recorder, bool is_after) {
    const sc_level *level = recorder->level;
    const sc_schedule *schedule = &level->queues->schedules[SC_BLOCK_TICKS];
    SC_AUTO sc_ticks all = {0};
    for (size_t i = 0; i < level->queues->events.count; i++) {
        sc_block_event event = level->queues->events.items[i];
        sc_record_add(recorder->records, is_after ? SC_EVENTS_AFTER : SC_EVENTS_BEFORE, 0,
                      event.pos, "%s (%d, %d, %d) %d %d", sc_blocks[event.block].name, event.pos.x,
                      event.pos.y, event.pos.z, event.action, event.detail);
    }
    for (size_t i = 0; i < schedule->waiting.count; i++)
        for (size_t j = 0; j < schedule->waiting.items[i]->heap.count; j++)
            SC_PUSH(all, schedule->waiting.items[i]->heap.items[j]);
    sc_record_ticks(recorder->records, is_after ? SC_TICKS_AFTER : SC_TICKS_BEFORE, &all);
}

void sc_trace_record_changes(sc_trace_recorder *recorder) {
    scan_blocks(recorder);
    scan_entities(recorder);
}

void sc_trace_recorder_free(sc_trace_recorder *recorder) {
    sc_server_set_trace_listener(recorder->level->server, NULL);
    g_free(recorder->cells);
    SC_LIST_FREE(recorder->seen);
    sc_arena_free(&recorder->arena);
    g_free(recorder);
}
