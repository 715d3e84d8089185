// The loot functions that add to a list in a component, or replace some of it.
//
// Unverified: the vanilla packs use none of them, so they rest on this project's tests alone.
#include "sim/data/identifier.h"
#include "sim/loot/functions/functions.h"
#include "sim/loot/holders.h"

// The most elements that the game lets these lists have.
enum { MAX_ELEMENTS = 256, MAX_WRITABLE_PAGES = 100 };

// Makes one element of a list. It may return NULL after an error.
typedef sc_nbt *element_reader(const sc_loot_context *context, const cJSON *json);

static sc_nbt *read_list(const sc_loot_context *context, const cJSON *object, const char *key,
                         element_reader *read) {
    sc_nbt *list = sc_nbt_new(context->arena, SC_NBT_LIST);
    const cJSON *values = sc_doc_array(&context->doc, object, key), *each;
    cJSON_ArrayForEach (each, values) {
        sc_nbt *element = sc_loot_spend(context, each, list->count) ? read(context, each) : NULL;
        if (element)
            sc_nbt_append(list, element);
    }
    return list;
}

// Appends copies of the elements from `first` up to `end`. NBT keeps a list of mixed types as
// compounds, with what is no compound under the empty name.
static void append_part(sc_arena *arena, sc_nbt *list, const sc_nbt *from, int64_t first,
                        int64_t end, bool is_mixed) {
    int64_t index = 0;
    SC_NBT_EACH (each, from) {
        if (index >= first && index < end) {
            sc_nbt *copy = sc_nbt_copy(arena, each);
            if (is_mixed && copy->type != SC_NBT_COMPOUND)
                sc_nbt_set(sc_nbt_append(list, sc_nbt_new(arena, SC_NBT_COMPOUND)), "", copy);
            else
                sc_nbt_append(list, copy);
        }
        index++;
    }
}

static unsigned types_in(const sc_nbt *list) {
    unsigned types = 0;
    SC_NBT_EACH (each, list) {
        types |= 1U << each->type;
    }
    return types;
}

// Returns the old list, which may be NULL, with `removed` elements from `offset` on replaced. As in
// the game, a change that does not fit is not made.
static sc_nbt *splice(const sc_loot_context *context, const sc_nbt *old, const sc_nbt *added,
                      int64_t offset, int64_t removed, int64_t limit) {
    int64_t size = sc_nbt_children(old) ? old->count : 0;
    if (offset > size || offset + added->count + MAX(size - offset - removed, 0) > limit) {
        offset = removed = 0;
        added = NULL;
    }
    unsigned types = types_in(old) | types_in(added);
    bool is_mixed = (types & (types - 1)) != 0;
    sc_nbt *list = sc_nbt_new(context->arena, SC_NBT_LIST);
    append_part(context->arena, list, old, 0, offset, is_mixed);
    append_part(context->arena, list, added, 0, INT32_MAX, is_mixed);
    append_part(context->arena, list, old, offset + removed, INT32_MAX, is_mixed);
    return list;
}

// Applies the object's "mode" (the game's ListOperation).
static sc_nbt *operate(const sc_loot_context *context, const cJSON *object, const sc_nbt *old,
                       const sc_nbt *added, int64_t limit) {
    enum { REPLACE_ALL, APPEND, INSERT, REPLACE_SECTION };
    static const char *const modes[] = {"replace_all", "append", "insert", "replace_section"};
    int32_t offset = sc_loot_int_or(context, object, "offset", 0);
    int32_t size = sc_loot_int_or(context, object, "size", (int32_t)added->count);
    switch (sc_doc_choice(&context->doc, object, "mode", "list operation", modes,
                          G_N_ELEMENTS(modes))) {
    case REPLACE_ALL: return splice(context, NULL, added, 0, 0, INT32_MAX);
    case APPEND:
        return splice(context, old, added, sc_nbt_children(old) ? old->count : 0, 0, limit);
    case INSERT: return splice(context, old, added, MAX(offset, 0), 0, limit);
    default: return splice(context, old, added, MAX(offset, 0), MAX(size, 0), limit);
    }
}

// Changes the list `name` in a component by the values under `key`. An empty list is left out.
static void change_field(const sc_loot_context *context, sc_nbt *component, const char *name,
                         const cJSON *object, const char *key, element_reader *read,
                         int64_t limit) {
    if (!object)
        return;
    const sc_nbt *old = sc_nbt_child(component, name);
    sc_nbt *list = operate(context, object, old, read_list(context, object, key, read), limit);
    sc_nbt_remove(component, old);
    if (list->count)
        sc_nbt_set(component, name, list);
}

static void set_lore(const sc_loot_context *context, const cJSON *function, sc_loot_item *item) {
    sc_nbt *lines = sc_nbt_new(context->arena, SC_NBT_LIST);
    const cJSON *texts = sc_doc_array(&context->doc, function, "lore"), *text;
    cJSON_ArrayForEach (text, texts) {
        sc_nbt *line =
            lines->count < MAX_ELEMENTS ? sc_loot_read_text(context, function, text) : NULL;
        if (line)
            sc_nbt_append(lines, line);
    }
    sc_set_loot_component(
        context, item, "lore",
        operate(context, function, sc_loot_component(context, item, "lore"), lines, MAX_ELEMENTS));
}

static void set_fireworks(const sc_loot_context *context, const cJSON *function,
                          sc_loot_item *item) {
    sc_nbt *fireworks = sc_edit_component(context, item, "fireworks", SC_NBT_COMPOUND);
    change_field(context, fireworks, "explosions", sc_json_get(function, "explosions"), "values",
                 sc_loot_read_component, MAX_ELEMENTS);
    int32_t duration = sc_loot_int_or(context, function, "flight_duration",
                                      (int32_t)sc_nbt_integer(fireworks, "flight_duration", 0));
    sc_nbt_remove(fireworks, sc_nbt_child(fireworks, "flight_duration"));
    if (duration)
        sc_nbt_set(fireworks, "flight_duration",
                   sc_nbt_new_integer(context->arena, SC_NBT_BYTE, duration));
    sc_set_loot_component(context, item, "fireworks", fireworks);
}

sc_nbt *sc_loot_read_filterable(const sc_loot_context *context, const cJSON *text) {
    sc_nbt *value = sc_loot_read_text(context, NULL, text);
    if (sc_nbt_child(value, "raw"))
        return value;
    sc_nbt *filterable = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
    sc_nbt_set(filterable, "raw", value ? value : sc_nbt_new_text(context->arena, ""));
    return filterable;
}

sc_nbt *sc_edit_book(const sc_loot_context *context, const sc_loot_item *item) {
    sc_nbt *book = sc_edit_component(context, item, "written_book_content", SC_NBT_COMPOUND);
    if (!book->count) {
        sc_nbt_set(book, "title", sc_loot_read_filterable(context, NULL));
        sc_nbt_set(book, "author", sc_nbt_new_text(context->arena, ""));
        sc_nbt_set(book, "resolved", sc_nbt_new_integer(context->arena, SC_NBT_BYTE, 1));
    }
    return book;
}

static void set_written_pages(const sc_loot_context *context, const cJSON *function,
                              sc_loot_item *item) {
    sc_nbt *book = sc_edit_book(context, item);
    change_field(context, book, "pages", function, "pages", sc_loot_read_filterable,
                 SC_MAX_LOOT_NUMBER);
    sc_nbt_remove(book, sc_nbt_child(book, "resolved"));
    sc_set_loot_component(context, item, "written_book_content", book);
}

static void set_writable_pages(const sc_loot_context *context, const cJSON *function,
                               sc_loot_item *item) {
    sc_nbt *book = sc_edit_component(context, item, "writable_book_content", SC_NBT_COMPOUND);
    change_field(context, book, "pages", function, "pages", sc_loot_read_filterable,
                 MAX_WRITABLE_PAGES);
    sc_set_loot_component(context, item, "writable_book_content", book);
}

static sc_nbt *read_float(const sc_loot_context *context, const cJSON *json) {
    return sc_nbt_new_number(context->arena, SC_NBT_FLOAT, sc_number_provider_float(context, json));
}

// A colour is a number provider, or its red, green and blue from 0 to 1.
static sc_nbt *read_colour(const sc_loot_context *context, const cJSON *json) {
    if (!cJSON_IsArray(json))
        return sc_loot_int_tag(context, sc_number_provider_any_int(context, json));
    sc_vec parts = sc_doc_vector(&context->doc, json, NULL);
    uint32_t colour = UINT8_MAX;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | ((uint32_t)sc_floor((float)parts.at[i] * UINT8_MAX) & UINT8_MAX);
    return sc_loot_int_tag(context, (int32_t)colour);
}

static void set_custom_model_data(const sc_loot_context *context, const cJSON *function,
                                  sc_loot_item *item) {
    static const char *const names[] = {"floats", "flags", "strings", "colors"};
    static element_reader *const readers[] = {read_float, sc_loot_read_component,
                                              sc_loot_read_component, read_colour};
    sc_nbt *data = sc_edit_component(context, item, "custom_model_data", SC_NBT_COMPOUND);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        change_field(context, data, names[i], sc_json_get(function, names[i]), "values", readers[i],
                     SC_MAX_LOOT_NUMBER);
    sc_set_loot_component(context, item, "custom_model_data", data);
}

static void set_banner_pattern(const sc_loot_context *context, const cJSON *function,
                               sc_loot_item *item) {
    const sc_nbt *old = sc_doc_bool(&context->doc, function, "append")
                            ? sc_loot_component(context, item, "banner_patterns")
                            : NULL;
    const sc_nbt *added = read_list(context, function, "patterns", sc_loot_read_component);
    sc_set_loot_component(
        context, item, "banner_patterns",
        splice(context, old, added, sc_nbt_children(old) ? old->count : 0, 0, SC_MAX_LOOT_NUMBER));
}

// The slot is drawn first, even if there is only one to choose from.
static sc_nbt *draw_modifier(const sc_loot_context *context, const cJSON *json) {
    const sc_doc *doc = &context->doc;
    const cJSON *slot = sc_doc_field(doc, json, "slot");
    int32_t index = sc_random_below(context->random, MAX(cJSON_GetArraySize(slot), 1));
    const char *group =
        sc_doc_text(doc, cJSON_IsArray(slot) ? cJSON_GetArrayItem(slot, index) : slot, NULL);
    sc_nbt *modifier = sc_nbt_new(context->arena, SC_NBT_COMPOUND);
    sc_nbt_set(modifier, "type", sc_loot_id_tag(context, sc_doc_text(doc, json, "attribute")));
    sc_nbt_set(modifier, "id", sc_loot_id_tag(context, sc_doc_text(doc, json, "id")));
    sc_nbt_set(modifier, "amount",
               sc_nbt_new_number(context->arena, SC_NBT_DOUBLE,
                                 sc_function_float(context, json, "amount")));
    sc_nbt_set(modifier, "operation",
               sc_nbt_new_text(context->arena, sc_doc_text(doc, json, "operation")));
    if (!g_str_equal(group, "any"))
        sc_nbt_set(modifier, "slot", sc_nbt_new_text(context->arena, group));
    return modifier;
}

static bool is_same_modifier(const sc_nbt *a, const sc_nbt *b) {
    return g_str_equal(sc_short_name(sc_nbt_text(a, "type", "")),
                       sc_short_name(sc_nbt_text(b, "type", ""))) &&
           g_str_equal(sc_short_name(sc_nbt_text(a, "id", "")),
                       sc_short_name(sc_nbt_text(b, "id", "")));
}

static void set_attributes(const sc_loot_context *context, const cJSON *function,
                           sc_loot_item *item) {
    sc_nbt *list = sc_loot_flag_or(context, function, "replace", true)
                       ? sc_nbt_new(context->arena, SC_NBT_LIST)
                       : sc_edit_component(context, item, "attribute_modifiers", SC_NBT_LIST);
    SC_NBT_EACH (added, read_list(context, function, "modifiers", draw_modifier)) {
        const sc_nbt *same = sc_nbt_children(list);
        while (same && !is_same_modifier(same, added))
            same = same->next;
        sc_nbt_remove(list, same);
        sc_nbt_append(list, sc_nbt_copy(context->arena, added));
    }
    sc_set_loot_component(context, item, "attribute_modifiers", list);
}

const sc_loot_function sc_list_functions[] = {{"set_lore", set_lore},
                                              {"set_fireworks", set_fireworks},
                                              {"set_written_book_pages", set_written_pages},
                                              {"set_writable_book_pages", set_writable_pages},
                                              {"set_custom_model_data", set_custom_model_data},
                                              {"set_banner_pattern", set_banner_pattern},
                                              {"set_attributes", set_attributes},
                                              {NULL, NULL}};
