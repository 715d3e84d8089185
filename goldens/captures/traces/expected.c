// Reads a case's trace.json and capture.log into records. The texts must be written exactly as
// recorder.c writes them.
#include "corpus/files.h"
#include "goldens/captures/traces/trace.h"
#include "sim/data/identifier.h"

// Returns an entry's position in the world. Some of a trace's lists use the world's coordinates,
// and the rest count from the origin. A position counts from the origin unless that puts it far
// from the watched box while, taken as it stands, it is inside the box.
static sc_pos world_position(const sc_trace *trace, const sc_doc *doc, const cJSON *entry) {
    enum { MARGIN = 16 };
    int32_t at[3];
    sc_doc_ints(doc, entry, "pos", SC_MAX_BLOCK_COORDINATE, at, 3);
    sc_pos given = {at[0], at[1], at[2]}, moved = sc_pos_add(given, trace->origin);
    if (sc_block_box_contains(sc_block_box_grow(trace->box, MARGIN), moved))
        return moved;
    return sc_block_box_contains(trace->box, given) ? given : moved;
}

sc_vec sc_trace_vec(const sc_doc *doc, const cJSON *entry, const char *key) {
    sc_vec vec;
    for (int axis = 0; axis < 3; axis++) {
        const cJSON *number = cJSON_GetArrayItem(sc_doc_array(doc, entry, key), axis);
        if (cJSON_IsString(number))
            vec.at[axis] = g_ascii_strtod(number->valuestring, NULL);
        else
            vec.at[axis] = sc_doc_number(doc, number ? number : entry, NULL);
    }
    return vec;
}

static void read_change(sc_trace *trace, const sc_doc *doc, const cJSON *event) {
    enum { BLOCK, INVENTORY, MOVED, REMOVED };
    static const char *const kinds[] = {"block_changed", "inventory_changed", "entity_moved",
                                        "entity_removed"};
    int kind = sc_doc_choice(doc, event, "kind", "event", kinds, G_N_ELEMENTS(kinds));
    int32_t number = 0;
    if (kind != BLOCK)
        number = sc_doc_int(doc, event, kind == INVENTORY ? "slot" : "id", 0, INT32_MAX);
    if (kind <= INVENTORY)
        sc_record_add(&trace->expected, kind == BLOCK ? SC_BLOCK_CHANGES : SC_INVENTORY_CHANGES,
                      number, world_position(trace, doc, event), "%s -> %s",
                      sc_doc_text(doc, event, "from"), sc_doc_text(doc, event, "to"));
    else if (kind == MOVED)
        sc_record_entity(&trace->expected, SC_ENTITY_MOVES, number,
                         sc_short_name(sc_doc_text(doc, event, "entity_type")),
                         sc_trace_vec(doc, event, "pos"), sc_trace_vec(doc, event, "velocity"), 0);
    else
        sc_record_add(&trace->expected, SC_ENTITY_MOVES, number, (sc_pos){0}, "gone");
}

// Reads the list of an ordered channel, if the trace has it. An entry with "at" is a request for an
// update, and any other is a block event. A record's text starts with the entry's field
// `label_key`.
static void read_sequence(sc_trace *trace, const sc_doc *doc, const cJSON *list, sc_channel channel,
                          const char *label_key) {
    const cJSON *entry;
    if (list)
        trace->channels |= 1U << channel;
    cJSON_ArrayForEach (entry, list) {
        sc_pos pos = world_position(trace, doc, entry);
        const char *what = sc_short_name(sc_doc_text(doc, entry, label_key));
        if (sc_json_get(entry, "at"))
            sc_record_add(&trace->expected, channel, 0, pos, "%s (%d, %d, %d) %s", what, pos.x,
                          pos.y, pos.z, sc_short_name(sc_doc_text(doc, entry, "at")));
        else
            sc_record_add(&trace->expected, channel, 0, pos, "%s (%d, %d, %d) %d %d", what, pos.x,
                          pos.y, pos.z, sc_doc_int(doc, entry, "id", 0, INT32_MAX),
                          sc_doc_int(doc, entry, "param", 0, INT32_MAX));
    }
}

// Reads the block events and scheduled ticks that were pending before or after a tick.
static void read_pending(sc_trace *trace, const sc_doc *doc, const cJSON *queues, bool is_after) {
    // The game's TickPriority counts from -3, so that "normal" is 0.
    enum { HIGHEST_PRIORITY = -3 };
    static const char *const priorities[] = {
        "extremely_high", "very_high", "high", "normal", "low", "very_low", "extremely_low"};
    const cJSON *scheduled = sc_json_get(queues, "scheduled"), *entry;
    sc_channel channel = is_after ? SC_TICKS_AFTER : SC_TICKS_BEFORE;
    SC_AUTO sc_ticks ticks = {0};
    read_sequence(trace, doc, sc_json_get(queues, "events"),
                  is_after ? SC_EVENTS_AFTER : SC_EVENTS_BEFORE, "block");
    if (scheduled)
        trace->channels |= 1U << channel;
    int64_t soonest = INT32_MAX;
    cJSON_ArrayForEach (entry, scheduled) {
        int block = sc_block_find(sc_doc_text(doc, entry, "block"));
        if (block < 0)
            sc_doc_fail(doc, entry, "unknown block");
        SC_PUSH(ticks, (sc_tick){.trigger = sc_doc_int(doc, entry, "at", 0, INT32_MAX),
                                 .order = sc_doc_int(doc, entry, "order", INT32_MIN, INT32_MAX),
                                 .pos = world_position(trace, doc, entry),
                                 .priority = sc_doc_choice(doc, entry, "priority", "priority",
                                                           priorities, G_N_ELEMENTS(priorities)) +
                                             HIGHEST_PRIORITY,
                                 .type = (uint16_t)MAX(block, 0)});
        soonest = MIN(soonest, ticks.items[ticks.count - 1].trigger);
    }
    if (ticks.count && trace->first_scheduled_at < 0)
        trace->first_scheduled_at = soonest;
    sc_record_ticks(&trace->expected, channel, &ticks);
}

void sc_trace_read_json(sc_trace *trace, const sc_doc *doc, bool has_entities) {
    const cJSON *ticks = sc_doc_array(doc, doc->root, "ticks"),
                *queues = sc_json_get(doc->root, "queues"), *tick, *event;
    trace->channels |= 1U << SC_BLOCK_CHANGES | 1U << SC_INVENTORY_CHANGES;
    if (has_entities)
        trace->channels |= 1U << SC_ENTITY_MOVES;
    cJSON_ArrayForEach (tick, ticks) {
        const cJSON *events = sc_doc_array(doc, tick, "events");
        sc_records_set_tick(&trace->expected, sc_doc_int(doc, tick, "tick", 0, INT32_MAX));
        cJSON_ArrayForEach (event, events) {
            read_change(trace, doc, event);
        }
    }
    cJSON_ArrayForEach (tick, queues) {
        sc_records_set_tick(&trace->expected, sc_doc_int(doc, tick, "tick", 0, INT32_MAX));
        read_pending(trace, doc, sc_json_get(tick, "before"), false);
        read_pending(trace, doc, sc_json_get(tick, "after"), true);
        read_sequence(trace, doc, sc_json_get(tick, "log"), SC_EVENT_LOG, "kind");
        read_sequence(trace, doc, sc_json_get(tick, "notify"), SC_UPDATE_REQUESTS, "kind");
    }
}

static int32_t integer_at(GStrv words, int index) {
    return sc_to_int(g_ascii_strtod(words[index], NULL));
}

static sc_vec vec_at(GStrv words, int first) {
    return sc_vec_of(g_ascii_strtod(words[first], NULL), g_ascii_strtod(words[first + 1], NULL),
                     g_ascii_strtod(words[first + 2], NULL));
}

void sc_trace_read_log(sc_trace *trace, const char *path, const GString *text, sc_error *error) {
    g_autoptr(GRegex) block =
        g_regex_new("^initial \\[(-?\\d{1,8}),(-?\\d{1,8}),(-?\\d{1,8})\\] (\\S+)$", 0, 0, NULL);
    g_autoptr(GRegex) entity =
        g_regex_new("^E t(-?\\d+) id=(\\d+) (\\S+) pos=\\((\\S+), (\\S+), (\\S+)\\) vel=\\((\\S+), "
                    "(\\S+), (\\S+)\\)(?:.* vehicle=(\\d+))?.*$",
                    0, 0, NULL);
    g_autoptr(GString) line = g_string_new("");
    for (sc_lines lines = sc_lines_of(text->str, text->len); sc_next_line(&lines, line);) {
        bool is_block = g_str_has_prefix(line->str, "initial [");
        if (!is_block && !g_str_has_prefix(line->str, "E t"))
            continue;
        const GRegex *pattern = is_block ? block : entity;
        // Splitting a line that matches gives the pattern's groups, from index 1 on.
        g_auto(GStrv) words =
            g_utf8_validate(line->str, -1, NULL) ? g_regex_split(pattern, line->str, 0) : NULL;
        if (!words || g_strv_length(words) < 3) {
            sc_fail(error, "%s:%d: the line is not in the form that the capture tool writes", path,
                    lines.number);
            return;
        }
        trace->channels |= 1U << (is_block ? SC_PLACED_BLOCKS : SC_ENTITY_LOG);
        sc_records_set_tick(&trace->expected, is_block ? -1 : integer_at(words, 1));
        if (is_block)
            sc_record_add(&trace->expected, SC_PLACED_BLOCKS, 0,
                          sc_pos_add(trace->origin, sc_pos_at(vec_at(words, 1))), "%s", words[4]);
        else
            sc_record_entity(&trace->expected, SC_ENTITY_LOG, integer_at(words, 2),
                             sc_short_name(words[3]), vec_at(words, 4), vec_at(words, 7),
                             integer_at(words, 10));
    }
}
