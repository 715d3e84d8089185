// The upgrade of text components.
#include "sim/data/upgrades/texts.h"

#include "sim/base/java.h"
#include "sim/data/mixed_lists.h"
#include "sim/data/upgrades/tables.h"

enum { NBT_VERSION = 4290, EVENTS_VERSION = 4292 };

void sc_plain_text_to_json(sc_upgrade *upgrade, sc_nbt *tag) {
    if (!tag || tag->type != SC_NBT_STRING)
        return;
    g_autoptr(GString) json = g_string_new("{\"text\":\"");
    for (const char *at = tag->text; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(json, '\\');
        g_string_append_c(json, *at);
    }
    tag->text = sc_arena_text(upgrade->arena, g_string_append(json, "\"}")->str);
}

// The game reads JSON leniently, with bare words and single quotes. That is SNBT, but for the
// escape `\/`. Returns NULL for what is not JSON, and for a bare word, which stands for itself.
static sc_nbt *parse_json(sc_upgrade *upgrade, const char *json) {
    json += strspn(json, " \t\r\n");
    if (!*json || !strchr("{[\"'", *json))
        return NULL;
    g_autoptr(GString) snbt = g_string_new("");
    for (const char *at = json; *at; at++) {
        if (*at == '\\' && at[1] && *++at != '/')
            g_string_append_c(snbt, '\\');
        g_string_append_c(snbt, *at);
    }
    return sc_parse_tag(upgrade, snbt->str);
}

const char *sc_translation_key(sc_upgrade *upgrade, const sc_nbt *text) {
    if (text && text->type == SC_NBT_STRING)
        text = parse_json(upgrade, text->text);
    return sc_nbt_text(text, "translate", "");
}

// Signs and books of 1.8 have "null" for no text.
static void json_to_nbt(sc_upgrade *upgrade, sc_nbt *text) {
    if (strcmp(text->text, "null") == 0)
        text->text = "";
    else
        sc_replace_value(text, parse_json(upgrade, text->text));
}

// Before 1.16 an item or an entity was SNBT, in a text.
static sc_nbt *parse_legacy_value(sc_upgrade *upgrade, const sc_nbt *value) {
    if (value && value->type == SC_NBT_LIST && value->count == 1)
        value = sc_nbt_unwrapped(value->first);
    sc_nbt *parsed = sc_parse_tag(upgrade, value && value->type == SC_NBT_STRING
                                               ? value->text
                                               : sc_nbt_text(value, "text", NULL));
    return parsed && parsed->type == SC_NBT_COMPOUND ? parsed : NULL;
}

// The item was in a string until now, so it has had none of its steps.
static void flatten_item(sc_upgrade *upgrade, sc_nbt *event, sc_nbt *item) {
    if (item->type == SC_NBT_STRING)
        sc_wrap_value(upgrade, item, "id");
    sc_put_key(item, "tag", sc_parse_tag(upgrade, sc_nbt_text(item, "tag", NULL)));
    sc_upgrade_across(upgrade, SC_DATA_ITEM_STACK, item,
                      (sc_version_span){upgrade->from, EVENTS_VERSION});
    sc_put_key(event, "id", sc_take_key(item, "id"));
    sc_put_key(event, "count", sc_take_key(item, "count"));
    sc_put_key(event, "components", sc_take_key(item, "components"));
}

static void flatten_entity(sc_upgrade *upgrade, sc_nbt *event, sc_nbt *entity, bool is_legacy) {
    sc_nbt *uuid = sc_take_uuid_text(upgrade, entity, "id");
    sc_put_key(event, "uuid", uuid ? uuid : sc_take_key(entity, "id"));
    sc_put_key(event, "id", sc_take_key(entity, "type"));
    sc_upgrade_across(upgrade, SC_DATA_TEXT, sc_put_key(event, "name", sc_take_key(entity, "name")),
                      (sc_version_span){NBT_VERSION - is_legacy, EVENTS_VERSION});
}

static void flatten_hover_event(sc_upgrade *upgrade, sc_nbt *event) {
    const char *action = sc_nbt_text(event, "action", "");
    if (strcmp(action, "show_text") == 0) {
        sc_rename_key(event, "contents", "value");
        sc_upgrade_across(upgrade, SC_DATA_TEXT, sc_nbt_child_to_edit(event, "value"),
                          (sc_version_span){NBT_VERSION, EVENTS_VERSION});
        return;
    }
    bool is_legacy = !sc_nbt_child(event, "contents");
    sc_nbt *contents = is_legacy ? parse_legacy_value(upgrade, sc_nbt_child(event, "value"))
                                 : sc_nbt_child_to_edit(event, "contents");
    if (!contents || !sc_id_is_among(action, "show_item show_entity")) {
        sc_upgrade_note_unknown(upgrade, "an old text's hover event \"%s\" that cannot be read",
                                action);
        return;
    }
    sc_take_key(event, "value");
    sc_take_key(event, "contents");
    if (strcmp(action, "show_item") == 0)
        flatten_item(upgrade, event, contents);
    else
        flatten_entity(upgrade, event, contents, is_legacy);
}

static bool is_chat(const char *text) {
    for (const char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at))
            return false;
    return !strstr(text, "§");
}

// Returns false for an event that did nothing, and that the game now refuses to read.
static bool name_click_value(sc_upgrade *upgrade, sc_nbt *event) {
    const char *action = sc_nbt_text(event, "action", ""), *value = sc_nbt_text(event, "value", "");
    if (strcmp(action, "open_url") == 0) {
        const char *scheme = g_uri_peek_scheme(value);
        sc_rename_key(event, "value", "url");
        return sc_id_is_among(scheme, "http https") && !strpbrk(value, " \"<>\\^`{|}");
    }
    if (sc_id_is_among(action, "run_command suggest_command")) {
        sc_rename_key(event, "value", "command");
        return is_chat(value);
    }
    if (strcmp(action, "change_page") == 0) {
        gint64 page = sc_nbt_integer(event, "value", 0);
        if (!sc_nbt_is_number(sc_take_key(event, "value")) &&
            !g_ascii_string_to_signed(value, 10, INT32_MIN, INT32_MAX, &page, NULL))
            return false;
        sc_put_integer(upgrade, event, "page", SC_NBT_INT, MAX(page, 1));
    }
    if (strcmp(action, "open_file") == 0)
        sc_rename_key(event, "value", "path");
    return true;
}

static void upgrade_events(sc_upgrade *upgrade, sc_nbt *text) {
    sc_nbt *hover = sc_rename_key(text, "hoverEvent", "hover_event");
    if (hover)
        flatten_hover_event(upgrade, hover);
    sc_nbt *click = sc_rename_key(text, "clickEvent", "click_event");
    if (click && !name_click_value(upgrade, click))
        sc_take_key(text, "click_event");
}

static void read_flags(sc_upgrade *upgrade, sc_nbt *text) {
    SC_NBT_EACH_TO_EDIT (flag, text) {
        if (flag->type == SC_NBT_STRING &&
            sc_id_is_among(flag->name, "bold italic underlined strikethrough obfuscated interpret"))
            sc_replace_value(flag, sc_nbt_new_integer(upgrade->arena, SC_NBT_BYTE,
                                                      g_ascii_strcasecmp(flag->text, "true") == 0));
    }
}

// Old versions showed a number or a boolean as it was written.
static void spell_number(sc_upgrade *upgrade, sc_nbt *tag) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (!sc_nbt_is_number(tag))
        return;
    const char *text = g_ascii_formatd(digits, sizeof digits, "%.15g", sc_nbt_number(tag));
    if (tag->type == SC_NBT_BYTE)
        text = tag->integer ? "true" : "false";
    sc_replace_value(tag, sc_nbt_new_text(upgrade->arena, sc_arena_text(upgrade->arena, text)));
}

// A list is its first text, with the others after that one's own `extra`.
static void join_list(sc_upgrade *upgrade, sc_nbt *list) {
    SC_NBT_EACH_TO_EDIT (element, list)
        sc_replace_value(element, sc_nbt_unwrapped(element));
    sc_nbt *first = sc_first_to_edit(list), *others = first ? first->next : NULL;
    if (others && first->type != SC_NBT_COMPOUND)
        sc_wrap_value(upgrade, first, "text");
    if (others) {
        sc_nbt *extra = sc_ensure_key(upgrade, first, "extra", SC_NBT_LIST), **end = &extra->first;
        for (; *end; end = &(*end)->next)
            sc_replace_value(*end, sc_nbt_unwrapped(*end));
        *end = others;
        extra->count += list->count - 1;
        sc_nbt_wrap_if_mixed(upgrade->arena, extra);
    }
    sc_replace_value(list, first ? first : sc_nbt_new_text(upgrade->arena, ""));
}

static void capitalise_colour(sc_upgrade *upgrade, sc_nbt *colour) {
    g_autofree char *capitals = g_ascii_strup(colour->text, -1);
    if (*capitals == '#')
        colour->text = sc_arena_text(upgrade->arena, capitals);
}

// A text with no style is saved as a string.
static void shorten(sc_upgrade *upgrade, sc_nbt *text) {
    if (text->count == 1)
        sc_replace_value(text, sc_nbt_get(text, "text", SC_NBT_STRING));
}

static void uuid_to_array(sc_upgrade *upgrade, sc_nbt *uuid) {
    double parts[4];
    if (uuid->first && uuid->first->type == SC_NBT_INT && sc_nbt_numbers(uuid, parts, 4))
        sc_replace_value(uuid,
                         sc_nbt_new_array(upgrade->arena, SC_NBT_INT_ARRAY,
                                          (int64_t[]){sc_to_int(parts[0]), sc_to_int(parts[1]),
                                                      sc_to_int(parts[2]), sc_to_int(parts[3])},
                                          4));
}

static const sc_upgrade_step steps[] = {
    SC_STEP_AT(NBT_VERSION, NULL, "", SC_NBT_STRING, json_to_nbt),
    SC_STEP_AT(EVENTS_VERSION, NULL, "", SC_NBT_COMPOUND, read_flags),
    SC_STEP_AT(EVENTS_VERSION, NULL, "", SC_NBT_COMPOUND, upgrade_events),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, spell_number),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "text", SC_NBT_END, spell_number),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "", SC_NBT_LIST, join_list),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "color", SC_NBT_STRING, capitalise_colour),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "hover_event.uuid", SC_NBT_LIST, uuid_to_array),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "hover_event.id", SC_NBT_STRING, sc_add_namespace),
    SC_REMOVE_KEY(SC_AFTER_ALL_STEPS, NULL, "", "type"),
    SC_OMIT_DEFAULTS(SC_AFTER_ALL_STEPS, NULL, "", "{extra:[],with:[]}"),
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "", SC_NBT_COMPOUND, shorten),
};

static void enter_list(sc_upgrade *upgrade, sc_nbt *text, sc_version_span span) {
    if (text->type != SC_NBT_LIST)
        return;
    SC_NBT_EACH_TO_EDIT (element, text) {
        sc_replace_value(element, sc_nbt_unwrapped(element));
        sc_upgrade_across(upgrade, SC_DATA_TEXT, element, span);
    }
    sc_nbt_wrap_if_mixed(upgrade->arena, text);
}

// A translation's argument may be a number.
static void enter_argument(sc_upgrade *upgrade, sc_nbt *argument, sc_version_span span) {
    if (!sc_nbt_is_number(argument))
        sc_upgrade_across(upgrade, SC_DATA_TEXT, argument, span);
}

static void enter_hover_event(sc_upgrade *upgrade, sc_nbt *event, sc_version_span span) {
    if (strcmp(sc_nbt_text(event, "action", ""), "show_item") == 0)
        sc_upgrade_across(upgrade, SC_DATA_ITEM_STACK, event, span);
}

static const sc_upgrade_nest nests[] = {
    {SC_DATA_TEXT, .path = "", .since = NBT_VERSION, .enter = enter_list},
    {SC_DATA_TEXT, .path = "with.*", .since = NBT_VERSION, .enter = enter_argument},
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "extra.*", NBT_VERSION, 0),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "separator", NBT_VERSION, 0),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "hover_event.value", EVENTS_VERSION, 0),
    SC_NEST_BETWEEN(SC_DATA_TEXT, NULL, "hover_event.name", EVENTS_VERSION, 0),
    {SC_DATA_ITEM_STACK, .path = "hover_event", .since = EVENTS_VERSION,
     .enter = enter_hover_event},
};

const sc_upgrade_table sc_text_upgrades = {.kind = SC_DATA_TEXT, SC_STEPS(steps), SC_NESTS(nests)};
