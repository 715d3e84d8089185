// The entities of a Flint test, and the NBT that it writes as JSON. An entity's alias becomes a
// scoreboard tag.
#include "replay/session/flint_reader.h"
#include "replay/session/session_lines.h"
#include "sim/command/call.h"
#include "sim/data/snbt.h"

static bool is_among(const char *key, const char *words) {
    sc_command_call call = {.rest = key};
    return sc_take_keyword(&call, words) >= 0 && !*call.rest;
}

// A string that is a compound, a list, a boolean or a number with a suffix stands for that value.
static bool is_literal(const char *text) {
    return g_regex_match_simple("^\\s*([{[]|(true|false|[-+]?[\\d.]+(e[-+]?\\d+)?[bslfd])\\s*$)",
                                text, G_REGEX_CASELESS, 0);
}

static void append_value(GString *out, const cJSON *json) {
    if (cJSON_IsObject(json)) {
        sc_flint_append_members(g_string_append_c(out, '{'), json, "");
        g_string_append_c(out, '}');
    } else if (cJSON_IsArray(json)) {
        g_string_append_c(out, '[');
        for (const cJSON *each = json->child; each; each = each->next)
            append_value(g_string_append(out, each == json->child ? "" : ","), each);
        g_string_append_c(out, ']');
    } else if (cJSON_IsString(json) && is_literal(json->valuestring)) {
        g_string_append(out, json->valuestring);
    } else {
        g_autofree char *text = sc_json_print(json);
        g_string_append(out, text);
    }
}

void sc_flint_append_members(GString *out, const cJSON *object, const char *skipped) {
    for (const cJSON *each = cJSON_IsObject(object) ? object->child : NULL; each;
         each = each->next) {
        if (is_among(each->string, skipped))
            continue;
        g_string_append_printf(out, strchr(each->string, ':') ? "\"%s\":" : "%s:", each->string);
        append_value(out, each);
        g_string_append_c(out, ',');
    }
}

void sc_flint_read_values(sc_flint_reader *in, const cJSON *object, const char *skipped,
                          sc_nbt *values) {
    sc_arena *arena = &in->session->arena;
    for (const cJSON *each = cJSON_IsObject(object) ? object->child : NULL; each;
         each = each->next) {
        if (is_among(each->string, skipped))
            continue;
        g_autoptr(GString) snbt = g_string_new("");
        append_value(snbt, each);
        const char *text = sc_arena_text(arena, snbt->str);
        sc_error cause = {0};
        sc_nbt *value = sc_snbt_read(arena, &text, &cause);
        if (value)
            sc_nbt_set(values, sc_arena_text(arena, each->string), value);
        else
            sc_doc_fail(in->doc, each, "%s", cause.message);
    }
}

static const char *alias_of(const sc_doc *doc, const cJSON *object) {
    const char *alias = sc_doc_text(doc, object, "entity_alias");
    if (!g_regex_match_simple("^[\\w.-]+$", alias, 0, 0))
        sc_doc_fail(doc, object, "\"%s\" cannot be the alias of an entity", alias);
    return alias;
}

static char *selector_of(const sc_doc *doc, const cJSON *object) {
    const char *alias = alias_of(doc, object);
    return strcmp(alias, "player") == 0 ? g_strdup(SC_FLINT_PLAYER)
                                        : g_strdup_printf("@e[tag=flintmc.%s]", alias);
}

static void read_numbers(const sc_doc *doc, const cJSON *object, const char *key, double limit,
                         double *values, int count) {
    const cJSON *array = sc_doc_array(doc, object, key);
    if (cJSON_GetArraySize(array) != count)
        sc_doc_fail(doc, array, "expected %d numbers", count);
    for (int i = 0; i < count; i++)
        values[i] = sc_read_bounded(doc, cJSON_GetArrayItem(array, i), -limit, limit);
}

static sc_vec read_point(const sc_doc *doc, const cJSON *object) {
    sc_vec point;
    read_numbers(doc, object, "pos", SC_FLINT_MAX_COORDINATE, point.at, 3);
    point.y += SC_FLINT_BASE_Y;
    return point;
}

// Flint writes a whole number with no point, which the game then moves to the middle of its block.
static void append_numbers(GString *out, const double *values, int count) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < count; i++)
        g_string_append_printf(out, " %s",
                               g_ascii_formatd(text, sizeof text,
                                               values[i] == floor(values[i]) ? "%.0f" : "%.15f",
                                               values[i]));
}

static GString *read_place(sc_flint_reader *in, const cJSON *action) {
    sc_vec point = read_point(in->doc, action);
    GString *text = g_string_new("");
    append_numbers(text, point.at, 3);
    sc_flint_add_forceload(in, (sc_block_box){sc_pos_at(point), sc_pos_at(point)});
    return text;
}

static int read_type(const sc_doc *doc, const cJSON *object, const char *key) {
    const char *name = sc_doc_text(doc, object, key);
    int type = sc_entity_type_find(name);
    if (type < 0)
        sc_doc_fail(doc, object, "unknown entity \"%s\"%s", name, sc_guess_entity_type(name).hint);
    return MAX(type, 0);
}

void sc_flint_summon(sc_flint_reader *in, const cJSON *action) {
    const char *alias = alias_of(in->doc, action);
    g_autoptr(GString) text = read_place(in, action);
    sc_flint_append_members(g_string_append(text, " {"), sc_json_get(action, "nbt"), "");
    sc_flint_append_members(text, action, "at do entity_alias entity_type pos nbt");
    sc_flint_add_command(in, "kill @e[tag=flintmc.%s]", alias);
    sc_flint_add_command(in, "summon %s%sTags:[\"flintmc.%s\"]}",
                         sc_entity_types[read_type(in->doc, action, "entity_type")].name, text->str,
                         alias);
}

void sc_flint_teleport(sc_flint_reader *in, const cJSON *action) {
    g_autofree char *selector = selector_of(in->doc, action);
    g_autoptr(GString) text = read_place(in, action);
    double look[2];
    if (cJSON_IsArray(sc_json_get(action, "rot"))) {
        read_numbers(in->doc, action, "rot", 1e6, look, 2);
        append_numbers(text, look, 2);
    }
    sc_flint_add_command(in, "tp %s%s", selector, text->str);
}

// Without an alias, a check is of all the entities of its type in the test's region.
static char *selector_of_type(const sc_flint_reader *in, int type) {
    sc_pos low = in->region.low, size = sc_pos_subtract(in->region.high, low);
    if (!in->has_region)
        return g_strdup_printf("@e[type=%s]", sc_entity_types[type].name);
    return g_strdup_printf("@e[type=%s,x=%d,y=%d,z=%d,dx=%d,dy=%d,dz=%d]",
                           sc_entity_types[type].name, low.x, low.y, low.z, size.x, size.y, size.z);
}

static double read_tolerance(const sc_doc *doc, const cJSON *check, const char *key, double usual) {
    return sc_json_get(check, key) ? sc_read_bounded(doc, sc_json_get(check, key), 0, 1e6) : usual;
}

void sc_flint_check_entities(sc_flint_reader *in, const cJSON *check) {
    const sc_doc *doc = in->doc;
    sc_arena *arena = &in->session->arena;
    bool has_alias = sc_json_get(check, "entity_alias") != NULL;
    sc_data_check *data = SC_ARENA_NEW(arena, sc_data_check, 1);
    data->type = !has_alias || sc_json_get(check, "is") ? read_type(doc, check, "is") : -1;
    g_autofree char *selector =
        has_alias ? selector_of(doc, check) : selector_of_type(in, data->type);
    data->selector = sc_arena_text(arena, selector);
    data->count = sc_json_get(check, "count") ? sc_doc_int(doc, check, "count", 0, INT32_MAX) : -1;
    if (sc_json_get(check, "exists") && !sc_doc_flag(doc, check, "exists"))
        data->count = 0;
    data->has_pos = sc_json_get(check, "pos") != NULL;
    data->pos = data->has_pos ? read_point(doc, check) : (sc_vec){0};
    data->pos_tolerance = read_tolerance(doc, check, "position_tolerance", 0.25);
    double look[2] = {0};
    data->has_look = sc_json_get(check, "rot") != NULL;
    if (data->has_look)
        read_numbers(doc, check, "rot", 1e6, look, 2);
    data->yaw = look[0];
    data->pitch = look[1];
    data->look_tolerance = read_tolerance(doc, check, "rotation_tolerance", 0.5);
    sc_nbt *values = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_flint_read_values(in, sc_json_get(check, "nbt"), "", values);
    sc_flint_read_values(
        in, check, "entity_alias is exists count pos position_tolerance rot rotation_tolerance nbt",
        values);
    data->values = values;
    sc_flint_add_expectation(in, (sc_expectation){.kind = SC_EXPECT_DATA, .data = data});
}
