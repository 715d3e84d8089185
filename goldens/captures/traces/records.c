#include "goldens/captures/traces/records.h"

static const char *const channel_names[SC_CHANNELS] = {
    "placed blocks",     "events waiting before", "ticks waiting before", "update requests",
    "block events",      "events waiting after",  "ticks waiting after",  "block changes",
    "inventory changes", "entity moves",          "entity states"};

static bool is_ordered(sc_channel channel) {
    return channel >= SC_EVENTS_BEFORE && channel <= SC_TICKS_AFTER;
}

static bool is_of_entities(sc_channel channel) {
    return channel >= SC_ENTITY_MOVES;
}

void sc_records_clear(sc_records *records) {
    sc_arena_free(&records->arena);
    *records = (sc_records){0};
}

void sc_records_set_tick(sc_records *records, int32_t tick) {
    records->tick = tick;
    memset(records->counts, 0, sizeof records->counts);
}

sc_record *sc_record_add(sc_records *records, sc_channel channel, int32_t number, sc_pos pos,
                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (is_ordered(channel))
        number = records->counts[channel]++;
    SC_PUSH_IN(&records->arena, records->list,
               (sc_record){.tick = records->tick,
                           .channel = channel,
                           .number = number,
                           .pos = pos,
                           .text = sc_arena_text(&records->arena, text)});
    return &records->list.items[records->list.count - 1];
}

// g_ascii_dtostr writes up to seventeen digits, so equal texts mean equal doubles, down to the sign
// of a zero.
static void append_vec(GString *out, const char *name, sc_vec vec) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, name);
    for (int axis = 0; axis < 3; axis++)
        g_string_append_printf(
            out, " %s",
            isnan(vec.at[axis]) ? "NaN" : g_ascii_dtostr(number, sizeof number, vec.at[axis]));
}

sc_record *sc_record_entity(sc_records *records, sc_channel channel, int32_t id, const char *type,
                            sc_vec pos, sc_vec velocity, int32_t vehicle_id) {
    g_autoptr(GString) text = g_string_new(type);
    append_vec(text, " at", pos);
    append_vec(text, " moving", velocity);
    if (vehicle_id)
        g_string_append_printf(text, " riding %d", vehicle_id);
    return sc_record_add(records, channel, id, (sc_pos){0}, "%s", text->str);
}

static int by_age(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_tick *)a)->order, ((const sc_tick *)b)->order);
}

static int by_time_and_priority(const void *first, const void *second, void *context) {
    const sc_tick *a = first, *b = second;
    return a->trigger != b->trigger ? SC_COMPARE(a->trigger, b->trigger)
                                    : SC_COMPARE(a->priority, b->priority);
}

void sc_record_ticks(sc_records *records, sc_channel channel, sc_ticks *ticks) {
    SC_SORT(*ticks, by_age);
    for (size_t i = 0; i < ticks->count; i++)
        ticks->items[i].order = (int64_t)i;
    SC_SORT(*ticks, by_time_and_priority);
    for (size_t i = 0; i < ticks->count; i++) {
        sc_tick tick = ticks->items[i];
        sc_record_add(records, channel, 0, tick.pos,
                      "%s at (%d, %d, %d) due at %" G_GINT64_FORMAT ", priority %d, age rank %d",
                      sc_blocks[tick.type].name, tick.pos.x, tick.pos.y, tick.pos.z, tick.trigger,
                      tick.priority, (int)tick.order);
    }
}

// Compares the keys of two records. In an ordered channel, the position is not part of the key.
static int by_key(const void *first, const void *second, void *context) {
    const sc_record *a = first, *b = second;
    sc_pos a_pos = {0}, b_pos = {0};
    if (!is_ordered(a->channel)) {
        a_pos = a->pos;
        b_pos = b->pos;
    }
    const int32_t keys[][2] = {{a->tick, b->tick}, {(int32_t)a->channel, (int32_t)b->channel},
                               {a_pos.z, b_pos.z}, {a_pos.y, b_pos.y},
                               {a_pos.x, b_pos.x}, {a->number, b->number}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i][0] != keys[i][1])
            return SC_COMPARE(keys[i][0], keys[i][1]);
    return 0;
}

static char *subject_of(const sc_record *record) {
    const char *channel = channel_names[record->channel];
    if (is_ordered(record->channel))
        return g_strdup_printf("%s, number %d", channel, record->number);
    if (is_of_entities(record->channel))
        return g_strdup_printf("%s, id %d", channel, record->number);
    if (record->channel == SC_INVENTORY_CHANGES)
        return g_strdup_printf("%s, slot %d", channel, record->number);
    return g_strdup(channel);
}

// One of the records is NULL if that side has none with the key.
static void add_difference(sc_case *judged, const sc_record *expected, const sc_record *actual) {
    const sc_record *either = expected ? expected : actual;
    sc_difference where = is_of_entities(either->channel)
                              ? (sc_difference){0}
                              : sc_difference_at("minecraft:overworld", either->pos);
    g_autofree char *subject = subject_of(either);
    where.has_tick = true;
    where.tick = either->tick;
    where.subject = subject;
    where.expected = expected ? expected->text : "nothing";
    where.actual = actual ? actual->text : "nothing";
    sc_case_add_difference(judged, where);
}

// Says which of two sorted lists has the next key: negative for `expected`, positive for `actual`,
// and 0 for both. A list that has run out comes last.
static int compare_next(const sc_records *expected, size_t i, const sc_records *actual, size_t j) {
    if (i == expected->list.count)
        return 1;
    if (j == actual->list.count)
        return -1;
    return by_key(&expected->list.items[i], &actual->list.items[j], NULL);
}

void sc_compare_records(sc_records *expected, sc_records *actual, unsigned channels,
                        sc_case *judged) {
    sc_tally tallies[SC_CHANNELS] = {0};
    g_autoptr(GHashTable) random_ids = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < actual->list.count; i++)
        if (actual->list.items[i].is_random)
            g_hash_table_add(random_ids, GINT_TO_POINTER(actual->list.items[i].number));
    SC_SORT(expected->list, by_key);
    SC_SORT(actual->list, by_key);
    for (size_t i = 0, j = 0; i < expected->list.count || j < actual->list.count;) {
        int order = compare_next(expected, i, actual, j);
        const sc_record *wanted = order <= 0 ? &expected->list.items[i++] : NULL;
        const sc_record *got = order >= 0 ? &actual->list.items[j++] : NULL;
        const sc_record *either = wanted ? wanted : got;
        if (!(channels >> either->channel & 1))
            continue;
        sc_tally *tally = &tallies[either->channel];
        if (is_of_entities(either->channel) &&
            g_hash_table_contains(random_ids, GINT_TO_POINTER(either->number))) {
            tally->masked++;
            continue;
        }
        tally->compared++;
        if (order != 0 || strcmp(wanted->text, got->text) != 0) {
            tally->differ++;
            add_difference(judged, wanted, got);
        }
    }
    for (sc_channel channel = 0; channel < SC_CHANNELS; channel++) {
        tallies[channel].unit = channel_names[channel];
        if (tallies[channel].compared || tallies[channel].masked)
            SC_PUSH(judged->tallies, tallies[channel]);
    }
    if (tallies[SC_ENTITY_MOVES].masked || tallies[SC_ENTITY_LOG].masked)
        SC_PUSH(judged->notes,
                "entities whose motion came from an unrecorded random state are masked");
}
