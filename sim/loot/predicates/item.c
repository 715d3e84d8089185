// The predicates of items and of data components.
//
// Unverified: no capture of the game checks them. They rest on the packs' schemas and this
// project's tests.
#include "sim/data/identifier.h"
#include "sim/item/components.h"
#include "sim/level/living/potions.h"
#include "sim/loot/holders.h"
#include "sim/loot/predicates/predicates.h"

static const sc_nbt *component_of(const sc_loot_context *context, sc_component_holder holder,
                                  const char *name) {
    if (!holder.all)
        return sc_component(context->pool, holder.stack, sc_short_name(name));
    g_autofree char *id = sc_identifier(name);
    return sc_nbt_child(holder.all, id);
}

// Tests a component, or one element of a list in a component.
typedef bool value_test(const sc_loot_context *context, const cJSON *test, const sc_nbt *value);

static int count_matches(const sc_loot_context *context, const cJSON *test, const sc_nbt *list,
                         value_test *matches) {
    int count = 0;
    SC_NBT_EACH (element, list) {
        if (sc_loot_spend(context, test, 1) && matches(context, test, element))
            count++;
    }
    return count;
}

// The game's CollectionPredicate. The list may be NULL.
static bool collection_matches(const sc_loot_context *context, const cJSON *predicate,
                               const sc_nbt *list, value_test *matches) {
    const cJSON *contains = sc_json_get(predicate, "contains"),
                *counts = sc_json_get(predicate, "count"), *each;
    cJSON_ArrayForEach (each, contains) {
        if (count_matches(context, each, list, matches) == 0)
            return false;
    }
    cJSON_ArrayForEach (each, counts) {
        int count =
            count_matches(context, sc_doc_field(&context->doc, each, "test"), list, matches);
        if (!sc_bounds_match(context, each, "count", count))
            return false;
    }
    return sc_has_only(context, predicate, "contains count size") &&
           sc_bounds_match(context, predicate, "size", sc_nbt_children(list) ? list->count : 0);
}

static bool field_equals(const cJSON *test, const char *key, const char *value) {
    const cJSON *wanted = sc_json_get(test, key);
    return !wanted || (cJSON_IsString(wanted) &&
                       g_str_equal(sc_short_name(wanted->valuestring), sc_short_name(value)));
}

static bool enchantment_matches(const sc_loot_context *context, const cJSON *test,
                                const sc_nbt *level) {
    return level->type <= SC_NBT_LONG && level->integer > 0 &&
           sc_set_has(context, "enchantment", sc_json_get(test, "enchantments"), level->name) &&
           sc_bounds_match(context, test, "levels", (double)level->integer);
}

static bool enchantments_match(const sc_loot_context *context, const cJSON *tests,
                               const sc_nbt *levels) {
    const cJSON *all = sc_doc_array(&context->doc, tests, NULL), *test;
    cJSON_ArrayForEach (test, all) {
        if (count_matches(context, test, levels, enchantment_matches) == 0)
            return false;
    }
    return true;
}

// An element of "container" has its stack under "item", and one of a bundle is the stack itself.
static bool element_matches(const sc_loot_context *context, const cJSON *test,
                            const sc_nbt *element) {
    const sc_nbt *item = sc_nbt_child(element, "item");
    return sc_item_matches(
        context, test, sc_stack_from_nbt(context->pool, item ? item : element, context->doc.error));
}

static bool contents_match(const sc_loot_context *context, const cJSON *test, const sc_nbt *list) {
    return collection_matches(context, sc_json_get(test, "items"), list, element_matches);
}

static bool modifier_matches(const sc_loot_context *context, const cJSON *test,
                             const sc_nbt *modifier) {
    const sc_nbt *amount = sc_nbt_child(modifier, "amount");
    return sc_set_has(context, "attribute", sc_json_get(test, "attribute"),
                      sc_nbt_text(modifier, "type", NULL)) &&
           field_equals(test, "id", sc_nbt_text(modifier, "id", "")) &&
           field_equals(test, "operation", sc_nbt_text(modifier, "operation", "")) &&
           field_equals(test, "slot", sc_nbt_text(modifier, "slot", "any")) &&
           sc_bounds_match(context, test, "amount",
                           sc_nbt_is_number(amount) ? sc_nbt_number(amount) : 0);
}

static bool modifiers_match(const sc_loot_context *context, const cJSON *test, const sc_nbt *list) {
    return collection_matches(context, sc_json_get(test, "modifiers"), list, modifier_matches);
}

static bool explosion_matches(const sc_loot_context *context, const cJSON *test,
                              const sc_nbt *explosion) {
    return field_equals(test, "shape", sc_nbt_text(explosion, "shape", "")) &&
           sc_flag_matches(context, test, "has_twinkle",
                           sc_nbt_integer(explosion, "has_twinkle", 0)) &&
           sc_flag_matches(context, test, "has_trail", sc_nbt_integer(explosion, "has_trail", 0));
}

static bool fireworks_match(const sc_loot_context *context, const cJSON *test,
                            const sc_nbt *fireworks) {
    return collection_matches(context, sc_json_get(test, "explosions"),
                              sc_nbt_child(fireworks, "explosions"), explosion_matches) &&
           sc_bounds_match(context, test, "flight_duration",
                           (uint8_t)sc_nbt_integer(fireworks, "flight_duration", 0));
}

static const char *text_of(const sc_nbt *tag) {
    return tag && tag->type == SC_NBT_STRING ? tag->text : NULL;
}

static bool song_matches(const sc_loot_context *context, const cJSON *test, const sc_nbt *song) {
    return sc_set_has(context, "jukebox_song", sc_json_get(test, "song"), text_of(song));
}

static bool villager_matches(const sc_loot_context *context, const cJSON *test,
                             const sc_nbt *type) {
    return sc_set_has(context, "villager_type", test, text_of(type));
}

static bool trim_matches(const sc_loot_context *context, const cJSON *test, const sc_nbt *trim) {
    return sc_set_has(context, "trim_material", sc_json_get(test, "material"),
                      sc_nbt_text(trim, "material", NULL)) &&
           sc_set_has(context, "trim_pattern", sc_json_get(test, "pattern"),
                      sc_nbt_text(trim, "pattern", NULL));
}

static bool saved_effect_matches(const sc_loot_context *context, const cJSON *tests,
                                 const sc_nbt *saved) {
    sc_effect effect;
    if (!sc_effect_from_nbt(saved, &effect) || !sc_doc_object(&context->doc, tests, NULL))
        return false;
    for (const cJSON *test = tests->child; test; test = test->next)
        if (sc_effect_find(test->string) != (int)effect.type ||
            !sc_effect_matches(context, test, &effect))
            return false;
    return true;
}

// The test is a set of potions, or from 26.3 an object that may also test the effects.
static bool potion_matches(const sc_loot_context *context, const cJSON *test,
                           const sc_nbt *contents) {
    const cJSON *potions = cJSON_IsObject(test) ? sc_json_get(test, "potions") : test;
    SC_AUTO sc_effects effects = {0};
    if (sc_json_get(test, "effects"))
        sc_list_potion_effects(contents, &effects);
    sc_nbt *saved = sc_nbt_new(context->arena, SC_NBT_LIST);
    for (size_t i = 0; i < effects.count && sc_loot_spend(context, test, 1); i++)
        sc_nbt_prepend(saved, sc_effect_to_nbt(context->arena, effects.items[i]));
    return sc_set_has(context, "potion", potions, sc_potion_name(contents)) &&
           collection_matches(context, sc_json_get(test, "effects"), saved, saved_effect_matches);
}

// A page or a title is its text, or has that under "raw".
static bool raw_text_matches(const sc_loot_context *context, const cJSON *test,
                             const sc_nbt *text) {
    const sc_nbt *raw = sc_nbt_child(text, "raw");
    return !test || sc_is_same_value(test, raw ? raw : text);
}

static bool book_matches(const sc_loot_context *context, const cJSON *test, const sc_nbt *book) {
    return field_equals(test, "author", sc_nbt_text(book, "author", "")) &&
           raw_text_matches(context, sc_json_get(test, "title"), sc_nbt_child(book, "title")) &&
           sc_bounds_match(context, test, "generation",
                           (double)sc_nbt_integer(book, "generation", 0)) &&
           sc_flag_matches(context, test, "resolved", sc_nbt_integer(book, "resolved", 0)) &&
           collection_matches(context, sc_json_get(test, "pages"), sc_nbt_child(book, "pages"),
                              raw_text_matches);
}

static bool damage_matches(const sc_loot_context *context, const cJSON *test, const sc_nbt *damage,
                           const sc_nbt *limit) {
    if (!sc_nbt_is_number(damage))
        return false;
    double left = (sc_nbt_is_number(limit) ? sc_nbt_number(limit) : 0) - sc_nbt_number(damage);
    return sc_bounds_match(context, test, "damage", sc_nbt_number(damage)) &&
           sc_bounds_match(context, test, "durability", left);
}

// A component that has no test of its own is only asked whether it is there.
static bool component_matches(const sc_loot_context *context, const cJSON *test,
                              sc_component_holder holder) {
    static const struct {
        const char *name;
        value_test *matches;
    } tests[] = {{"enchantments", enchantments_match},
                 {"stored_enchantments", enchantments_match},
                 {"attribute_modifiers", modifiers_match},
                 {"bundle_contents", contents_match},
                 {"container", contents_match},
                 {"firework_explosion", explosion_matches},
                 {"fireworks", fireworks_match},
                 {"jukebox_playable", song_matches},
                 {"potion_contents", potion_matches},
                 {"trim", trim_matches},
                 {"villager/variant", villager_matches},
                 {"writable_book_content", book_matches},
                 {"written_book_content", book_matches}};
    const sc_nbt *value = component_of(context, holder, test->string);
    if (sc_names_vanilla(test->string, "damage"))
        return damage_matches(context, test, value, component_of(context, holder, "max_damage"));
    if (sc_names_vanilla(test->string, "custom_data"))
        return sc_nbt_contains(value ? value : sc_nbt_new(context->arena, SC_NBT_COMPOUND),
                               sc_loot_read_nbt(context, test));
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        if (sc_names_vanilla(test->string, tests[i].name))
            return value && tests[i].matches(context, test, value);
    return sc_has_only(context, test, "") && value;
}

bool sc_components_match(const sc_loot_context *context, const cJSON *tests,
                         sc_component_holder holder) {
    const cJSON *all = tests ? sc_doc_object(&context->doc, tests, NULL) : NULL, *test;
    cJSON_ArrayForEach (test, all) {
        if (!sc_loot_spend(context, test, 1) || !component_matches(context, test, holder))
            return false;
    }
    return true;
}

bool sc_components_equal(const sc_loot_context *context, const cJSON *values,
                         sc_component_holder holder) {
    const cJSON *all = values ? sc_doc_object(&context->doc, values, NULL) : NULL, *wanted;
    cJSON_ArrayForEach (wanted, all) {
        const sc_nbt *value = component_of(context, holder, wanted->string);
        if (!sc_loot_spend(context, wanted, sc_nbt_size(value)))
            return false;
        if (sc_names_vanilla(wanted->string, "custom_data")
                ? !sc_nbt_equal(value, sc_loot_read_nbt(context, wanted))
                : !sc_is_same_value(wanted, value))
            return false;
    }
    return true;
}

bool sc_item_matches(const sc_loot_context *context, const cJSON *predicate, sc_stack stack) {
    sc_component_holder holder = {stack.count ? NULL : &(sc_nbt){.type = SC_NBT_COMPOUND}, stack};
    return sc_has_only(context, predicate, "items count components predicates") &&
           sc_set_has(context, "item", sc_json_get(predicate, "items"),
                      sc_items[stack.item].name) &&
           sc_bounds_match(context, predicate, "count", stack.count) &&
           sc_components_equal(context, sc_json_get(predicate, "components"), holder) &&
           sc_components_match(context, sc_json_get(predicate, "predicates"), holder);
}
