// The loot functions that set one component, or a part of one.
//
// Unverified: the game's rolls check how many draws they make, but not the values that they set.
#include "sim/data/identifier.h"
#include "sim/data/item_classes.h"
#include "sim/item/dyes.h"
#include "sim/level/living/potions.h"
#include "sim/loot/functions/functions.h"
#include "sim/loot/holders.h"

enum { TICKS_PER_SECOND = 20, DEFAULT_STEW_TICKS = 160, MAX_OMEN_AMPLIFIER = 4 };

static void set_components(const sc_loot_context *context, const cJSON *function,
                           sc_loot_item *item) {
    const cJSON *values = sc_doc_object(&context->doc, function, "components"), *each;
    cJSON_ArrayForEach (each, values) {
        if (each->string[0] == '!')
            item->stack = sc_with_component(context->pool, item->stack,
                                            sc_short_name(each->string + 1), NULL);
        else
            sc_set_loot_component(context, item, sc_short_name(each->string),
                                  sc_names_vanilla(each->string, "custom_data")
                                      ? sc_loot_read_nbt(context, each)
                                      : sc_loot_read_component(context, each));
    }
}

static void set_custom_data(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    sc_nbt *data = sc_edit_component(context, item, "custom_data", SC_NBT_COMPOUND);
    sc_nbt_merge(context->arena, data,
                 sc_loot_read_nbt(context, sc_doc_field(&context->doc, function, "tag")));
    sc_set_loot_component(context, item, "custom_data", data->count ? data : NULL);
}

// The number is the part of its durability that the item has left.
static void set_damage(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    float limit = item->count ? (float)sc_max_damage(context->pool, item->stack) : 0;
    if (limit <= 0)
        return;
    float left = sc_doc_flag(&context->doc, function, "add")
                     ? 1 - (float)sc_stack_damage(context->pool, item->stack) / limit
                     : 0;
    float worn = 1 - (float)sc_clamp(sc_function_float(context, function, "damage") + left, 0, 1);
    item->stack = sc_with_damage(context->pool, item->stack, sc_floor(worn * limit));
}

static void set_name(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    static const char *const targets[] = {"custom_name", "item_name"};
    int target = sc_json_get(function, "target")
                     ? sc_doc_choice(&context->doc, function, "target", "name", targets,
                                     G_N_ELEMENTS(targets))
                     : 0;
    sc_set_loot_component(context, item, targets[target],
                          sc_loot_read_text(context, function, sc_json_get(function, "name")));
}

static void put_potion(const sc_loot_context *context, sc_loot_item *item, const char *id) {
    sc_nbt *contents = sc_edit_component(context, item, "potion_contents", SC_NBT_COMPOUND);
    sc_nbt_set(contents, "potion", sc_loot_id_tag(context, id));
    sc_set_loot_component(context, item, "potion_contents", contents);
}

static void set_potion(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    put_potion(context, item, sc_doc_text(&context->doc, function, "id"));
}

static void set_random_potion(const sc_loot_context *context, const cJSON *function,
                              sc_loot_item *item) {
    if (!sc_json_get(function, "options")) {
        put_potion(context, item, sc_draw_potion(context->random));
        return;
    }
    g_autoptr(GPtrArray) ids = sc_loot_options(context, "potion", function, "options");
    const char *id = sc_loot_draw_id(context, ids);
    if (id)
        put_potion(context, item, id);
}

static void set_instrument(const sc_loot_context *context, const cJSON *function,
                           sc_loot_item *item) {
    g_autoptr(GPtrArray) ids = sc_loot_options(context, "instrument", function, "options");
    const char *id = sc_loot_draw_id(context, ids);
    if (id)
        sc_set_loot_component(context, item, "instrument", sc_loot_id_tag(context, id));
}

// The duration is in seconds, unless the effect is instant.
static void set_stew_effect(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    const cJSON *effects = sc_json_get(function, "effects");
    if (item->stack.item != SC_ITEM_SUSPICIOUS_STEW || !item->count || !cJSON_GetArraySize(effects))
        return;
    const cJSON *drawn =
        cJSON_GetArrayItem(effects, sc_random_below(context->random, cJSON_GetArraySize(effects)));
    const char *id = sc_doc_text(&context->doc, drawn, "type");
    int32_t ticks = sc_function_int(context, drawn, "duration");
    int type = sc_effect_find(id);
    if (type < 0)
        sc_doc_fail(&context->doc, drawn, "unknown effect");
    else if (!sc_is_instant_effect((sc_effect_type)type))
        ticks *= TICKS_PER_SECOND;
    sc_nbt *list = sc_edit_component(context, item, "suspicious_stew_effects", SC_NBT_LIST);
    sc_nbt *entry = sc_nbt_append(list, sc_nbt_new(context->arena, SC_NBT_COMPOUND));
    sc_nbt_set(entry, "id", sc_loot_id_tag(context, id));
    if (ticks != DEFAULT_STEW_TICKS)
        sc_nbt_set(entry, "duration", sc_loot_int_tag(context, ticks));
    sc_set_loot_component(context, item, "suspicious_stew_effects", list);
}

static void set_omen_amplifier(const sc_loot_context *context, const cJSON *function,
                               sc_loot_item *item) {
    int32_t amplifier = sc_function_int(context, function, "amplifier");
    sc_set_loot_component(context, item, "ominous_bottle_amplifier",
                          sc_loot_int_tag(context, CLAMP(amplifier, 0, MAX_OMEN_AMPLIFIER)));
}

static void set_random_dyes(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    int32_t count = sc_function_int(context, function, "number_of_dyes");
    if (count <= 0 || !sc_loot_spend(context, function, (size_t)count))
        return;
    sc_nbt *colours = sc_nbt_new(context->arena, SC_NBT_LIST);
    const sc_nbt *old = sc_loot_component(context, item, "dyed_color");
    if (old && old->type == SC_NBT_INT)
        sc_nbt_prepend(colours, sc_nbt_copy(context->arena, old));
    for (; count > 0; count--) {
        const sc_dye_colour *dye =
            &sc_dye_colours[sc_random_below(context->random, SC_DYE_COLOURS)];
        sc_nbt_prepend(colours, sc_loot_int_tag(context, dye->texture));
    }
    sc_set_loot_component(context, item, "dyed_color",
                          sc_loot_int_tag(context, sc_mix_colours(colours)));
    item->count = MIN(item->count, 1);
}

// 26.3 calls the table "tag".
static void set_loot_table(const sc_loot_context *context, const cJSON *function,
                           sc_loot_item *item) {
    const char *key = sc_json_get(function, "tag") ? "tag" : "name";
    sc_nbt *loot = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
    sc_nbt_set(loot, "loot_table",
               sc_loot_id_tag(context, sc_doc_text(&context->doc, function, key)));
    int64_t seed = sc_json_get(function, "seed") ? sc_doc_seed(&context->doc, function, "seed") : 0;
    if (seed)
        sc_nbt_set(loot, "seed", sc_nbt_new_integer(context->arena, SC_NBT_LONG, seed));
    sc_set_loot_component(context, item, "container_loot", item->count ? loot : NULL);
}

// Sets a field of a component, and leaves it out if it has its default: false, zero or empty.
static void put_field(const sc_loot_context *context, sc_nbt *component, const char *name,
                      const cJSON *json) {
    sc_nbt *value = sc_loot_read_component(context, json);
    if (!value)
        return;
    sc_nbt_remove(component, sc_nbt_child(component, name));
    if (sc_nbt_is_number(value) ? value->integer != 0
                                : value->type == SC_NBT_STRING || value->count > 0)
        sc_nbt_set(component, name, value);
}

static void set_firework_explosion(const sc_loot_context *context, const cJSON *function,
                                   sc_loot_item *item) {
    // Each row is a field of the function, and that of the component.
    static const char *const fields[][2] = {{"shape", "shape"},
                                            {"colors", "colors"},
                                            {"fade_colors", "fade_colors"},
                                            {"trail", "has_trail"},
                                            {"twinkle", "has_twinkle"}};
    sc_nbt *explosion = sc_edit_component(context, item, "firework_explosion", SC_NBT_COMPOUND);
    if (!sc_nbt_child(explosion, "shape"))
        sc_nbt_set(explosion, "shape", sc_nbt_new_text(context->arena, "small_ball"));
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        put_field(context, explosion, fields[i][1], sc_json_get(function, fields[i][0]));
    sc_set_loot_component(context, item, "firework_explosion", explosion);
}

static void set_book_cover(const sc_loot_context *context, const cJSON *function,
                           sc_loot_item *item) {
    sc_nbt *book = sc_edit_book(context, item);
    const cJSON *title = sc_json_get(function, "title");
    if (title)
        sc_nbt_set(book, "title", sc_loot_read_filterable(context, title));
    put_field(context, book, "author", sc_json_get(function, "author"));
    put_field(context, book, "generation", sc_json_get(function, "generation"));
    sc_set_loot_component(context, item, "written_book_content", book);
}

static void toggle_tooltips(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    sc_nbt *display = sc_edit_component(context, item, "tooltip_display", SC_NBT_COMPOUND);
    sc_nbt *hidden = sc_nbt_get_to_edit(display, "hidden_components", SC_NBT_LIST);
    if (!hidden)
        hidden = sc_nbt_set(display, "hidden_components", sc_nbt_new(context->arena, SC_NBT_LIST));
    const cJSON *toggles = sc_doc_object(&context->doc, function, "toggles"), *toggle;
    cJSON_ArrayForEach (toggle, toggles) {
        sc_nbt *id = sc_loot_id_tag(context, toggle->string);
        const sc_nbt *listed = sc_nbt_children(hidden);
        while (listed && !sc_nbt_equal(listed, id))
            listed = listed->next;
        if (sc_doc_bool(&context->doc, toggle, NULL))
            sc_nbt_remove(hidden, listed);
        else if (!listed)
            sc_nbt_append(hidden, id);
    }
    if (!hidden->count)
        sc_nbt_remove(display, hidden);
    sc_set_loot_component(context, item, "tooltip_display", display);
}

const sc_loot_function sc_component_functions[] = {
    {"set_components", set_components},
    {"set_custom_data", set_custom_data},
    {"set_damage", set_damage},
    {"set_name", set_name},
    {"set_potion", set_potion},
    {"set_random_potion", set_random_potion},
    {"set_instrument", set_instrument},
    {"set_stew_effect", set_stew_effect},
    {"set_ominous_bottle_amplifier", set_omen_amplifier},
    {"set_random_dyes", set_random_dyes},
    {"set_loot_table", set_loot_table},
    {"set_firework_explosion", set_firework_explosion},
    {"set_book_cover", set_book_cover},
    {"toggle_tooltips", toggle_tooltips},
    {NULL, NULL}};
