#include "replay/session/flint.h"

#include "replay/session/flint_reader.h"
#include "sim/data/identifier.h"

bool sc_is_flint_test(const cJSON *json) {
    return cJSON_IsArray(sc_json_get(json, "timeline")) && sc_json_get(json, "name");
}

sc_pos sc_flint_position(const sc_doc *doc, const cJSON *json) {
    int32_t at[3];
    sc_doc_ints(doc, json, NULL, SC_FLINT_MAX_COORDINATE, at, 3);
    return (sc_pos){at[0], at[1] + SC_FLINT_BASE_Y, at[2]};
}

// A block's properties are either beside its "id" or in a "properties" object.
static void read_properties(const cJSON *object, sc_state_pattern *pattern, sc_error *cause) {
    for (const cJSON *field = cJSON_IsObject(object) ? object->child : NULL; field;
         field = field->next) {
        g_autofree char *value =
            cJSON_IsString(field) ? g_strdup(field->valuestring) : sc_json_print(field);
        if (sc_names_vanilla(field->string, "properties"))
            read_properties(field, pattern, cause);
        else if (!sc_names_vanilla(field->string, "id") && !sc_names_vanilla(field->string, "nbt"))
            sc_pattern_set(pattern, field->string, value, cause);
    }
}

static sc_state_pattern read_block(const sc_doc *doc, const cJSON *json) {
    sc_state_pattern pattern;
    sc_error cause = {0};
    sc_pattern_parse(&pattern, sc_doc_text(doc, json, cJSON_IsString(json) ? NULL : "id"), &cause);
    read_properties(json, &pattern, &cause);
    if (sc_failed(&cause))
        sc_doc_fail(doc, json, "%s", cause.message);
    return pattern;
}

static sc_block_box read_box(const sc_doc *doc, const cJSON *object) {
    const cJSON *corners = sc_doc_array(doc, object, "region");
    sc_pos first = sc_flint_position(doc, cJSON_GetArrayItem(corners, 0));
    return sc_block_box_between(first, sc_flint_position(doc, cJSON_GetArrayItem(corners, 1)));
}

void sc_flint_add_input(sc_flint_reader *in, sc_input input) {
    sc_session_line line = in->line;
    line.input = input;
    line.input.line = line.line;
    SC_PUSH_IN(&in->session->arena, in->session->lines, line);
}

void sc_flint_add_command(sc_flint_reader *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sc_flint_add_input(in, (sc_input){.kind = SC_INPUT_COMMAND,
                                      .command = sc_arena_text(&in->session->arena, text)});
}

void sc_flint_add_expectation(sc_flint_reader *in, sc_expectation expectation) {
    sc_session_line line = in->line;
    line.is_expectation = true;
    line.expectation = expectation;
    SC_PUSH_IN(&in->session->arena, in->session->lines, line);
}

void sc_flint_add_forceload(sc_flint_reader *in, sc_block_box box) {
    sc_flint_add_command(in, "forceload add %d %d %d %d", box.low.x, box.low.z, box.high.x,
                         box.high.z);
}

// `block` is NULL for air.
static void add_blocks(sc_flint_reader *in, sc_block_box box, bool is_fill, const cJSON *block) {
    // Flint's recorder writes `kind` for the game's `type`, so the game rejects the command.
    if (sc_json_get(block, "kind"))
        return;
    g_autoptr(GString) text = g_string_new(is_fill ? "fill" : "setblock");
    g_string_append_printf(text, " %d %d %d ", box.low.x, box.low.y, box.low.z);
    if (is_fill)
        g_string_append_printf(text, "%d %d %d ", box.high.x, box.high.y, box.high.z);
    sc_pattern_append_name(text, block ? read_block(in->doc, block) : (sc_state_pattern){0});
    if (sc_json_get(block, "nbt")) {
        sc_flint_append_members(g_string_append_c(text, '{'), sc_doc_object(in->doc, block, "nbt"),
                                "");
        g_string_append_c(text, '}');
    }
    sc_flint_add_forceload(in, box);
    sc_flint_add_command(in, "%s", text->str);
}

static sc_block_box block_of(const sc_doc *doc, const cJSON *json) {
    sc_pos pos = sc_flint_position(doc, sc_doc_field(doc, json, "pos"));
    return (sc_block_box){pos, pos};
}

static void place(sc_flint_reader *in, const cJSON *action) {
    add_blocks(in, block_of(in->doc, action), false, sc_doc_field(in->doc, action, "block"));
}

static void remove_block(sc_flint_reader *in, const cJSON *action) {
    add_blocks(in, block_of(in->doc, action), false, NULL);
}

static void fill(sc_flint_reader *in, const cJSON *action) {
    add_blocks(in, read_box(in->doc, action), true, sc_doc_field(in->doc, action, "with"));
}

static void place_each(sc_flint_reader *in, const cJSON *action) {
    const cJSON *entries = sc_doc_array(in->doc, action, "blocks"), *entry;
    cJSON_ArrayForEach (entry, entries) {
        place(in, entry);
    }
}

static void check_block_data(sc_flint_reader *in, sc_pos pos, const cJSON *block) {
    sc_arena *arena = &in->session->arena;
    sc_nbt *values = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_flint_read_values(in, sc_doc_object(in->doc, block, "nbt"), "", values);
    sc_data_check data = {.values = values};
    sc_flint_add_expectation(in,
                             (sc_expectation){.kind = SC_EXPECT_DATA,
                                              .pos = pos,
                                              .data = sc_arena_copy(arena, &data, sizeof data)});
}

static void check_block(sc_flint_reader *in, const cJSON *check) {
    const cJSON *is = sc_doc_field(in->doc, check, "is");
    size_t count = cJSON_IsArray(is) ? (size_t)cJSON_GetArraySize(is) : 1;
    sc_pos pos = block_of(in->doc, check).low;
    sc_state_pattern *blocks = SC_ARENA_NEW(&in->session->arena, sc_state_pattern, count);
    sc_flint_add_expectation(
        in, (sc_expectation){
                .kind = SC_EXPECT_BLOCK, .pos = pos, .blocks = blocks, .block_count = count});
    for (size_t i = 0; i < count; i++) {
        const cJSON *block = cJSON_IsArray(is) ? cJSON_GetArrayItem(is, (int)i) : is;
        blocks[i] = read_block(in->doc, block);
        if (sc_json_get(block, "nbt") && count > 1)
            sc_doc_unsupported(in->doc, block, "a choice among blocks with data is not supported");
        if (sc_json_get(block, "nbt"))
            check_block_data(in, pos, block);
    }
}

// An entity's type is a bare name, where a block is an object.
static bool is_of_entities(const cJSON *check) {
    const char *name = cJSON_GetStringValue(sc_json_get(check, "is"));
    return sc_json_get(check, "entity_alias") || (name && sc_entity_type_find(name) >= 0);
}

static void add_checks(sc_flint_reader *in, const cJSON *action) {
    const cJSON *checks = sc_doc_array(in->doc, action, "checks"), *check;
    cJSON_ArrayForEach (check, checks) {
        if (sc_json_get(check, "slot"))
            sc_flint_check_slot(in, check);
        else if (is_of_entities(check))
            sc_flint_check_entities(in, check);
        else if (!sc_json_get(check, "time"))
            check_block(in, check);
        else
            sc_flint_add_expectation(
                in, (sc_expectation){.kind = SC_EXPECT_QUERY,
                                     .query = "time query daytime",
                                     .number = sc_doc_int(in->doc, check, "time", 0, INT32_MAX)});
    }
}

static void add_action(sc_flint_reader *in, const cJSON *action, const cJSON *tick) {
    static const char *const names[] = {"place",       "remove",   "fill",         "place_each",
                                        "assert",      "summon",   "tp",           "interact",
                                        "use_item_on", "set_slot", "select_hotbar"};
    static void (*const readers[])(sc_flint_reader *, const cJSON *) = {place,
                                                                        remove_block,
                                                                        fill,
                                                                        place_each,
                                                                        add_checks,
                                                                        sc_flint_summon,
                                                                        sc_flint_teleport,
                                                                        sc_flint_interact,
                                                                        sc_flint_use_item_on,
                                                                        sc_flint_set_slot,
                                                                        sc_flint_select_hotbar};
    int kind = sc_doc_choice(in->doc, action, "do", "action", names, G_N_ELEMENTS(names));
    in->line.tick = sc_doc_int(in->doc, tick, NULL, 0, SC_MAX_SESSION_TICKS);
    in->session->ticks = MAX(in->session->ticks, in->line.tick);
    if (!sc_failed(in->doc->error))
        readers[kind](in, action);
}

static char *setting_of(const cJSON *json, const char *usual) {
    if (!json || cJSON_IsString(json))
        return g_strdup(sc_short_name(json ? json->valuestring : usual));
    return sc_json_print(json);
}

// Unless a test says otherwise, it is a clear day, and neither the time nor the weather changes.
static void add_world(sc_flint_reader *in, const cJSON *world) {
    const cJSON *rules = sc_json_get(world, "gamerules");
    g_autofree char *time = setting_of(sc_json_get(world, "time"), "day");
    g_autofree char *weather = setting_of(sc_json_get(world, "weather"), "clear");
    sc_flint_add_command(in, "gamerule advance_time false");
    sc_flint_add_command(in, "gamerule advance_weather false");
    for (const cJSON *rule = cJSON_IsObject(rules) ? rules->child : NULL; rule; rule = rule->next) {
        g_autofree char *value = setting_of(rule, "");
        sc_flint_add_command(in, "gamerule %s %s", sc_short_name(rule->string), value);
    }
    sc_flint_add_command(in, "time set %s", time);
    sc_flint_add_command(in, "weather %s", weather);
}

// The first form of the format clicks named blocks, and needs no player to do so.
static bool needs_player(const cJSON *timeline) {
    const cJSON *action, *check;
    cJSON_ArrayForEach (action, timeline) {
        const cJSON *checks = sc_json_get(action, "checks");
        if (g_strcmp0(cJSON_GetStringValue(sc_json_get(action, "do")), "interact") == 0 ||
            g_strcmp0(cJSON_GetStringValue(sc_json_get(action, "entity_alias")), "player") == 0)
            return true;
        cJSON_ArrayForEach (check, checks) {
            const cJSON *is = sc_json_get(check, "is");
            bool has_components = sc_json_get(check, "slot") && cJSON_IsObject(is) &&
                                  cJSON_GetArraySize(is) > (sc_json_get(is, "count") ? 2 : 1);
            if (has_components ||
                g_strcmp0(cJSON_GetStringValue(sc_json_get(check, "entity_alias")), "player") == 0)
                return true;
        }
    }
    return false;
}

// Flint's recorder lists a tick's checks after its actions, although it made the checks first. So
// in a recorded test they are moved to the front, except in tick 0.
static int by_tick(const void *first, const void *second, void *is_recorded) {
    const sc_session_line *a = first, *b = second;
    if (a->tick != b->tick)
        return SC_COMPARE(a->tick, b->tick);
    bool checks_first = *(const bool *)is_recorded && a->tick > 0;
    return checks_first ? SC_COMPARE(b->is_expectation, a->is_expectation) : 0;
}

sc_session *sc_flint_session(const sc_doc *doc) {
    g_autoptr(sc_session) session = sc_session_create(doc->file);
    const cJSON *setup = sc_json_get(doc->root, "setup"), *cleanup = sc_json_get(setup, "cleanup"),
                *timeline = sc_doc_array(doc, doc->root, "timeline"), *action, *tick;
    sc_flint_reader in = {.session = session, .doc = doc, .has_player = needs_player(timeline)};
    // The void needs no clearing, but the whole region must tick.
    if (cleanup) {
        in.has_region = true;
        in.region = read_box(doc, cleanup);
        sc_flint_add_forceload(&in, in.region);
    }
    add_world(&in, sc_json_get(setup, "world"));
    sc_flint_add_player(&in, sc_json_get(setup, "player"));
    cJSON_ArrayForEach (action, timeline) {
        const cJSON *at = sc_doc_field(doc, action, "at"), *ticks = cJSON_IsArray(at) ? at : NULL;
        in.line.line++;
        if (!ticks)
            add_action(&in, action, at);
        cJSON_ArrayForEach (tick, ticks) {
            add_action(&in, action, tick);
        }
    }
    const char *description = cJSON_GetStringValue(sc_json_get(doc->root, "description"));
    bool is_recorded = description && g_str_has_prefix(description, "Recorded test");
    sc_sort(session->lines.items, session->lines.count, sizeof *session->lines.items, by_tick,
            &is_recorded);
    return sc_failed(doc->error) ? NULL : g_steal_pointer(&session);
}
