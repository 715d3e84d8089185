#include "replay/session/flint.h"

#include "sim/data/identifier.h"

// Flint runs each test in open air, so its positions are moved up by BASE_Y.
enum { BASE_Y = 100, MAX_COORDINATE = 1024 };

// Flint's actions, in the order of their names in add_action.
enum { PLACE, REMOVE, FILL, PLACE_EACH, ASSERT, USE, SET_SLOT, SELECT };

typedef struct {
    sc_session *session;
    const sc_doc *doc;
    sc_session_line line; // the tick and number of the action being read
    int32_t selected;     // the hotbar slot that the actions so far have selected
} reader;

bool sc_is_flint_test(const cJSON *json) {
    return cJSON_IsArray(sc_json_get(json, "timeline")) && sc_json_get(json, "name");
}

static sc_pos read_position(const sc_doc *doc, const cJSON *json) {
    int32_t at[3];
    sc_doc_ints(doc, json, NULL, MAX_COORDINATE, at, 3);
    return (sc_pos){at[0], at[1] + BASE_Y, at[2]};
}

// A block's properties are either beside its "id" or in a "properties" object.
static void read_properties(const cJSON *object, sc_state_pattern *pattern, sc_error *cause) {
    for (const cJSON *field = cJSON_IsObject(object) ? object->child : NULL; field;
         field = field->next) {
        g_autofree char *value =
            cJSON_IsString(field) ? g_strdup(field->valuestring) : sc_json_print(field);
        if (sc_names_vanilla(field->string, "properties"))
            read_properties(field, pattern, cause);
        else if (!sc_names_vanilla(field->string, "id"))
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
    sc_pos first = read_position(doc, cJSON_GetArrayItem(corners, 0));
    return sc_block_box_between(first, read_position(doc, cJSON_GetArrayItem(corners, 1)));
}

static void add_input(reader *in, sc_input input) {
    sc_session_line line = in->line;
    line.input = input;
    line.input.line = line.line;
    SC_PUSH_IN(&in->session->arena, in->session->lines, line);
}

static void add_command(reader *in, const GString *text) {
    add_input(in, (sc_input){.kind = SC_INPUT_COMMAND,
                             .command = sc_arena_text(&in->session->arena, text->str)});
}

static void add_forceload(reader *in, sc_block_box box) {
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "forceload add %d %d %d %d", box.low.x, box.low.z, box.high.x,
                    box.high.z);
    add_command(in, text);
}

// `block` is NULL for air.
static void add_blocks(reader *in, sc_block_box box, bool is_fill, const cJSON *block) {
    // Flint's recorder writes `kind` for the game's `type`, so the game rejects the command.
    if (sc_json_get(block, "kind"))
        return;
    g_autoptr(GString) text = g_string_new(is_fill ? "fill" : "setblock");
    g_string_append_printf(text, " %d %d %d ", box.low.x, box.low.y, box.low.z);
    if (is_fill)
        g_string_append_printf(text, "%d %d %d ", box.high.x, box.high.y, box.high.z);
    sc_pattern_append_name(text, block ? read_block(in->doc, block) : (sc_state_pattern){0});
    add_forceload(in, box);
    add_command(in, text);
}

static void add_setblock(reader *in, const cJSON *json, bool is_removal) {
    sc_pos pos = read_position(in->doc, sc_doc_field(in->doc, json, "pos"));
    add_blocks(in, (sc_block_box){pos, pos}, false,
               is_removal ? NULL : sc_doc_field(in->doc, json, "block"));
}

// Flint counts the hotbar from 1.
static int32_t read_slot(const sc_doc *doc, const cJSON *json, const char *name) {
    const char *number = g_str_has_prefix(name, "hotbar") ? name + strlen("hotbar") : "";
    if (cJSON_IsNumber(json) && !*name)
        return sc_doc_int(doc, json, NULL, 1, SC_HOTBAR_SLOTS) - 1;
    if (*number < '1' || *number > '9' || number[1])
        sc_doc_unsupported(doc, json, "the slot \"%s\" is not supported", name);
    return sc_failed(doc->error) ? 0 : *number - '1';
}

static int32_t slot_of(const sc_doc *doc, const cJSON *object) {
    const cJSON *slot = sc_doc_field(doc, object, "slot");
    return read_slot(doc, slot, cJSON_IsNumber(slot) ? "" : sc_doc_text(doc, slot, NULL));
}

// A stack is an item's name, or {id, count}. One that is missing or null is air.
static sc_stack read_stack(const sc_doc *doc, const cJSON *json, int absent_count) {
    const char *name = "air";
    if (json && !cJSON_IsNull(json))
        name = sc_doc_text(doc, json, cJSON_IsString(json) ? NULL : "id");
    int item = sc_names_vanilla(name, "empty") ? SC_ITEM_AIR : sc_item_find(name);
    if (item < 0)
        sc_doc_fail(doc, json, "unknown item \"%s\"%s", name, sc_guess_item(name).hint);
    int count =
        sc_json_get(json, "count") ? sc_doc_int(doc, json, "count", 0, SC_MAX_STACK) : absent_count;
    return (sc_stack){.item = (sc_item)MAX(item, 0), .count = (uint8_t)count};
}

// A session's hotbar line also selects its slot, so a second line restores the selection.
static void add_stack(reader *in, int32_t slot, sc_stack stack) {
    sc_input input = sc_default_input(SC_INPUT_HOTBAR, (sc_pos){0}), reselect = input;
    input.slot = slot;
    input.item = sc_items[stack.item].name;
    input.count = stack.count;
    reselect.slot = in->selected;
    add_input(in, input);
    add_input(in, reselect);
}

static void add_hand_action(reader *in, const cJSON *action, int kind) {
    static const char *const faces[] = {"bottom", "top", "north", "south", "west", "east"};
    const sc_doc *doc = in->doc;
    sc_stack stack = read_stack(
        doc, sc_json_get(action, "item"),
        sc_json_get(action, "count") ? sc_doc_int(doc, action, "count", 0, SC_MAX_STACK) : 1);
    sc_input input = sc_default_input(kind == USE ? SC_INPUT_USE : SC_INPUT_HOTBAR, (sc_pos){0});
    if (kind == SELECT)
        input.slot = in->selected = slot_of(doc, action);
    else if (kind == SET_SLOT || sc_json_get(action, "item"))
        add_stack(in, kind == USE ? in->selected : slot_of(doc, action), stack);
    if (kind == USE) {
        input.click.pos = read_position(doc, sc_doc_field(doc, action, "pos"));
        input.click.face =
            (sc_direction)sc_doc_choice(doc, action, "face", "face", faces, SC_DIRECTIONS);
        add_forceload(in, (sc_block_box){input.click.pos, input.click.pos});
    }
    add_input(in, input);
}

static void add_player(reader *in, const cJSON *player) {
    const char *mode_key = sc_json_get(player, "gamemode") ? "gamemode" : "game_mode";
    const cJSON *mode = sc_json_get(player, mode_key),
                *inventory = sc_json_get(player, "inventory");
    sc_input input = sc_default_input(SC_INPUT_HOTBAR, (sc_pos){0});
    input.game_mode = mode && sc_names_vanilla(sc_doc_text(in->doc, mode, NULL), "survival")
                          ? SC_SURVIVAL
                          : SC_CREATIVE;
    if (sc_json_get(player, "selected_hotbar"))
        input.slot = in->selected = read_slot(in->doc, sc_json_get(player, "selected_hotbar"), "");
    add_input(in, input);
    for (const cJSON *entry = cJSON_IsObject(inventory) ? inventory->child : NULL; entry;
         entry = entry->next)
        add_stack(in, read_slot(in->doc, entry, entry->string), read_stack(in->doc, entry, 1));
}

static void add_slot_check(reader *in, const cJSON *check) {
    sc_stack stack = read_stack(in->doc, sc_json_get(check, "is"), 0);
    sc_session_line line = in->line;
    line.is_expectation = true;
    line.expectation = (sc_expectation){.kind = SC_EXPECT_HOTBAR,
                                        .slot = slot_of(in->doc, check),
                                        .item = stack.item,
                                        .number = stack.count};
    SC_PUSH_IN(&in->session->arena, in->session->lines, line);
}

static void add_check(reader *in, const cJSON *check) {
    if (sc_json_get(check, "slot")) {
        add_slot_check(in, check);
        return;
    }
    const cJSON *is = sc_doc_field(in->doc, check, "is");
    size_t count = cJSON_IsArray(is) ? (size_t)cJSON_GetArraySize(is) : 1;
    sc_state_pattern *blocks = SC_ARENA_NEW(&in->session->arena, sc_state_pattern, count);
    for (size_t i = 0; i < count; i++)
        blocks[i] = read_block(in->doc, cJSON_IsArray(is) ? cJSON_GetArrayItem(is, (int)i) : is);
    sc_session_line line = in->line;
    line.is_expectation = true;
    line.expectation =
        (sc_expectation){.kind = SC_EXPECT_BLOCK,
                         .pos = read_position(in->doc, sc_doc_field(in->doc, check, "pos")),
                         .blocks = blocks,
                         .block_count = count};
    SC_PUSH_IN(&in->session->arena, in->session->lines, line);
}

static void add_action(reader *in, const cJSON *action, const cJSON *tick) {
    static const char *const kinds[] = {"place",  "remove",      "fill",     "place_each",
                                        "assert", "use_item_on", "set_slot", "select_hotbar"};
    const sc_doc *doc = in->doc;
    int kind = sc_doc_choice(doc, action, "do", "action", kinds, G_N_ELEMENTS(kinds));
    in->line.tick = sc_doc_int(doc, tick, NULL, 0, SC_MAX_SESSION_TICKS);
    in->session->ticks = MAX(in->session->ticks, in->line.tick);
    if (kind <= REMOVE) {
        add_setblock(in, action, kind == REMOVE);
    } else if (kind == FILL) {
        add_blocks(in, read_box(doc, action), true, sc_doc_field(doc, action, "with"));
    } else if (kind <= ASSERT) {
        const cJSON *entries = sc_doc_array(doc, action, kind == ASSERT ? "checks" : "blocks"),
                    *entry;
        cJSON_ArrayForEach (entry, entries) {
            if (kind == ASSERT)
                add_check(in, entry);
            else
                add_setblock(in, entry, false);
        }
    } else {
        add_hand_action(in, action, kind);
    }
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
    reader in = {.session = session, .doc = doc};
    const cJSON *cleanup = sc_json_get(sc_json_get(doc->root, "setup"), "cleanup"),
                *timeline = sc_doc_array(doc, doc->root, "timeline"), *action, *tick;
    // The void needs no clearing, but the whole region must tick.
    if (cleanup)
        add_forceload(&in, read_box(doc, cleanup));
    add_player(&in, sc_json_get(sc_json_get(doc->root, "setup"), "player"));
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
