#include "replay/recording/tracer.h"

#include "corpus/files.h"

static const char *const kind_names[SC_DID_ASK_AROUND] = {
    "input",        "block_tick",  "fluid_tick", "random_tick",  "precipitation",
    "spawn",        "block_event", "entity",     "block_entity", "update",
    "shape_update", "change",      "schedule",   "queue_event",  "drop_event"};
static const char *const phase_names[SC_PHASES] = {"inputs",        "block_ticks",  "fluid_ticks",
                                                   "chunk_ticks",   "block_events", "entities",
                                                   "block_entities"};

static bool has_place(const sc_notice *notice) {
    return notice->kind != SC_DID_INPUT || notice->second;
}

static void append_state(GString *line, const char *key, sc_state state) {
    g_string_append_printf(line, ",\"%s\":\"", key);
    sc_state_append_name(line, state);
    g_string_append_c(line, '"');
}

static void append_notice(GString *line, const sc_notice *notice) {
    g_string_append_printf(line, "\"n\":%" G_GUINT64_FORMAT ",\"did\":\"%s\"", notice->serial,
                           kind_names[notice->kind]);
    if (has_place(notice))
        g_string_append_printf(line, ",\"at\":[%d,%d,%d]", notice->pos.x, notice->pos.y,
                               notice->pos.z);
    switch (notice->kind) {
    case SC_DID_INPUT: g_string_append_printf(line, ",\"line\":%d", notice->first); break;
    case SC_DID_SPAWN:
    case SC_DID_ENTITY:
        g_string_append_printf(line, ",\"type\":\"minecraft:%s\",\"id\":%d",
                               sc_entity_types[notice->first].name, notice->second);
        break;
    case SC_DID_UPDATE:
        g_string_append_printf(line, ",\"source\":\"minecraft:%s\"", sc_blocks[notice->first].name);
        break;
    case SC_DID_SHAPE_UPDATE:
        g_string_append_printf(line, ",\"side\":\"%s\"", sc_direction_names[notice->first]);
        break;
    case SC_DID_CHANGE: append_state(line, "from", (sc_state)notice->first); break;
    case SC_DID_SCHEDULE:
        g_string_append_printf(line, ",\"delay\":%d,\"priority\":%d", notice->first,
                               notice->second);
        break;
    case SC_DID_BLOCK_TICK: g_string_append_printf(line, ",\"priority\":%d", notice->second); break;
    case SC_DID_BLOCK_EVENT:
    case SC_DID_QUEUE_EVENT:
    case SC_DID_DROP_EVENT:
        g_string_append_printf(line, ",\"action\":%d,\"detail\":%d", notice->first, notice->second);
        break;
    default: break;
    }
}

static void take_notice(void *context, const sc_notice *notice) {
    sc_tracer *tracer = context;
    sc_level *level = tracer->watcher.level;
    if (level->game_time < tracer->filter.first_tick || level->game_time > tracer->filter.last_tick)
        return;
    if (level->game_time != tracer->recent_time)
        tracer->recent.count = 0;
    tracer->recent_time = level->game_time;
    SC_PUSH(tracer->recent, *notice);
    // The turns of the weather, entities and block entities show only as the causes of what they
    // do.
    bool is_shown = notice->kind < SC_DID_ASK_AROUND && notice->kind != SC_DID_PRECIPITATION &&
                    notice->kind != SC_DID_ENTITY && notice->kind != SC_DID_BLOCK_ENTITY;
    if (!is_shown || (has_place(notice) && !sc_block_box_holds(tracer->filter.box, notice->pos)))
        return;
    GString *line = tracer->line;
    g_string_printf(line, "{\"tick\":%" G_GINT64_FORMAT ",\"phase\":\"%s\",", level->game_time,
                    phase_names[level->server->phase]);
    if (level != tracer->simulation->level)
        g_string_append_printf(line, "\"dimension\":\"%s\",", level->dimension);
    append_notice(line, notice);
    if (has_place(notice))
        append_state(line, "block", sc_peek_block(level, notice->pos));
    uint64_t oldest = tracer->recent.items[0].serial;
    if (notice->cause >= oldest) {
        append_notice(g_string_append(line, ",\"cause\":{"),
                      &tracer->recent.items[notice->cause - oldest]);
        g_string_append_c(line, '}');
    }
    sc_write_buffer(tracer->out, g_string_append(line, "}\n"));
}

void sc_tracer_start(sc_tracer *tracer, sc_simulation *simulation, FILE *out,
                     sc_trace_filter filter) {
    *tracer = (sc_tracer){.watcher = {.notice = take_notice, .context = tracer},
                          .simulation = simulation,
                          .out = out,
                          .filter = filter,
                          .line = g_string_new("")};
    simulation->level->watcher = &tracer->watcher;
}

void sc_tracer_clear(sc_tracer *tracer) {
    g_free(tracer->recent.items);
    if (tracer->line)
        g_string_free(tracer->line, true);
}
