#include "replay/recording/tracer.h"

#include "corpus/files.h"
#include "sim/level/foreign.h"

// These are in the order of their enums. The kinds of event that have no name are never written.
static const char *const kind_names[SC_DID_REQUEST_NEIGHBOUR_UPDATES] = {
    "input",        "block_tick",  "fluid_tick", "random_tick",  "precipitation",
    "spawn",        "block_event", "entity",     "block_entity", "update",
    "shape_update", "change",      "schedule",   "queue_event",  "drop_event"};
static const char *const phase_names[SC_PHASES] = {"inputs",        "block_ticks",  "fluid_ticks",
                                                   "chunk_ticks",   "block_events", "entities",
                                                   "block_entities"};

// Every event has a position, except an input that names no block.
static bool has_position(const sc_trace_event *event) {
    return event->kind != SC_DID_INPUT || event->second;
}

static void append_event(GString *line, sc_level *level, const sc_trace_event *event) {
    g_string_append_printf(line, "\"n\":%" G_GUINT64_FORMAT ",\"did\":\"%s\"", event->serial,
                           kind_names[event->kind]);
    if (has_position(event))
        g_string_append_printf(line, ",\"at\":[%d,%d,%d]", event->pos.x, event->pos.y,
                               event->pos.z);
    switch (event->kind) {
    case SC_DID_INPUT: g_string_append_printf(line, ",\"line\":%d", event->first); break;
    case SC_DID_SPAWN:
    case SC_DID_ENTITY:
        g_string_append_printf(line, ",\"type\":\"minecraft:%s\",\"id\":%d",
                               sc_entity_types[event->first].name, event->second);
        break;
    case SC_DID_UPDATE:
        g_string_append_printf(line, ",\"source\":\"minecraft:%s\"", sc_blocks[event->first].name);
        break;
    case SC_DID_SHAPE_UPDATE:
        g_string_append_printf(line, ",\"side\":\"%s\"", sc_direction_names[event->first]);
        break;
    case SC_DID_CHANGE:
        sc_append_block_name(g_string_append(line, ",\"from\":\""), level, event->pos,
                             (sc_state)event->first);
        g_string_append_c(line, '"');
        break;
    case SC_DID_SCHEDULE:
        g_string_append_printf(line, ",\"delay\":%d,\"priority\":%d", event->first, event->second);
        break;
    case SC_DID_BLOCK_TICK: g_string_append_printf(line, ",\"priority\":%d", event->second); break;
    case SC_DID_BLOCK_EVENT:
    case SC_DID_QUEUE_EVENT:
    case SC_DID_DROP_EVENT:
        g_string_append_printf(line, ",\"action\":%d,\"detail\":%d", event->first, event->second);
        break;
    default: break;
    }
}

static void trace_event(void *context, const sc_trace_event *event) {
    sc_tracer *tracer = context;
    sc_level *level = tracer->listener.level;
    if (sc_ticks_run(level) < tracer->filter.first_tick ||
        sc_ticks_run(level) > tracer->filter.last_tick)
        return;
    if (sc_ticks_run(level) != tracer->recent_time)
        tracer->recent.count = 0;
    tracer->recent_time = sc_ticks_run(level);
    SC_PUSH(tracer->recent, *event);
    // Precipitation, entity and block entity ticks would flood the trace, so they appear only as
    // the causes of other events.
    bool is_shown = event->kind < SC_DID_REQUEST_NEIGHBOUR_UPDATES &&
                    event->kind != SC_DID_PRECIPITATION && event->kind != SC_DID_ENTITY &&
                    event->kind != SC_DID_BLOCK_ENTITY;
    if (!is_shown ||
        (has_position(event) && !sc_block_box_contains(tracer->filter.box, event->pos)))
        return;
    GString *line = tracer->line;
    g_string_printf(line, "{\"tick\":%" G_GINT64_FORMAT ",\"phase\":\"%s\",", sc_ticks_run(level),
                    phase_names[level->server->phase]);
    if (level != tracer->simulation->level)
        g_string_append_printf(line, "\"dimension\":\"%s\",", level->dimension);
    append_event(line, level, event);
    if (has_position(event)) {
        sc_peek_block(level, event->pos, g_string_append(line, ",\"block\":\""));
        g_string_append_c(line, '"');
    }
    // Serial numbers are consecutive, so one gives an index into this tick's events.
    uint64_t oldest = tracer->recent.items[0].serial;
    if (event->cause >= oldest) {
        append_event(g_string_append(line, ",\"cause\":{"), level,
                     &tracer->recent.items[event->cause - oldest]);
        g_string_append_c(line, '}');
    }
    sc_write_buffer(tracer->out, g_string_append(line, "}\n"));
}

void sc_tracer_start(sc_tracer *tracer, sc_simulation *simulation, FILE *out,
                     sc_trace_filter filter) {
    *tracer = (sc_tracer){.listener = {.on_event = trace_event, .context = tracer},
                          .simulation = simulation,
                          .out = out,
                          .filter = filter,
                          .line = g_string_new("")};
    SC_OWN(&tracer->arena, tracer->recent);
    simulation->level->trace_listener = &tracer->listener;
}

void sc_tracer_clear(sc_tracer *tracer) {
    sc_arena_free(&tracer->arena);
    if (tracer->line)
        g_string_free(tracer->line, true);
}
