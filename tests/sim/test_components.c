// Items' default components, against the game's reports, and how a stack's own lie over them.
#include "sim/data/snbt.h"
#include "sim/item/components.h"
#include "tests/game_reports.h"

static sc_stack stack_of(sc_component_pool *pool, const char *text) {
    sc_error error = {0};
    sc_stack stack = sc_stack_from_nbt(pool, sc_snbt_read(&pool->arena, &text, &error), &error);
    assert_false(sc_failed(&error));
    return stack;
}

static bool is_same(const sc_nbt *tag, const cJSON *json) {
    if (!tag)
        return false;
    if (cJSON_IsBool(json))
        return tag->type == SC_NBT_BYTE && tag->integer == cJSON_IsTrue(json);
    if (cJSON_IsNumber(json))
        return sc_nbt_number(tag) ==
               (tag->type == SC_NBT_FLOAT ? (float)json->valuedouble : json->valuedouble);
    if (cJSON_IsString(json))
        return tag->type == SC_NBT_STRING && strcmp(tag->text, json->valuestring) == 0;
    if (tag->type != (cJSON_IsArray(json) ? SC_NBT_LIST : SC_NBT_COMPOUND) ||
        (int)tag->count != cJSON_GetArraySize(json))
        return false;
    const sc_nbt *next = tag->first;
    for (const cJSON *each = json->child; each; each = each->next, next = next->next) {
        if (!is_same(each->string ? sc_nbt_child(tag, each->string) : next, each))
            return false;
    }
    return true;
}

// Returns how many items the version's report has. 1.21.11 has them all in one file. The report of
// 26.3 is a snapshot's, whose tools hold a whole transformer and some of whose maps were renamed.
static int expect_components(const sc_game *game) {
    sc_component_pool pool = {.game = game};
    zip_t *archive = game_reports(game);
    g_autoptr(cJSON) all = report_in(archive, "reports/items.json");
    int reported = 0;
    for (int item = 1; item < SC_ITEM_COUNT; item++) {
        const char *name = sc_items[item].name;
        g_autofree char *path = g_strdup_printf("reports/minecraft/components/item/%s.json", name);
        g_autofree char *id = g_strconcat("minecraft:", name, NULL);
        g_autoptr(cJSON) own = report_in(archive, path);
        cJSON *wanted = cJSON_GetObjectItem(all ? cJSON_GetObjectItem(all, id) : own, "components");
        if (!wanted)
            continue;
        sc_nbt *ours = sc_all_components(&pool, sc_stack_of((sc_item)item, 1), &pool.arena);
        const char *transformer = sc_nbt_text(ours, "minecraft:block_transformer", NULL);
        if (transformer)
            cJSON_ReplaceItemInObject(wanted, "minecraft:block_transformer",
                                      cJSON_CreateString(transformer));
        if (!is_same(ours, wanted))
            fail_msg("%s: %s differs from %s", game->name, name, cJSON_PrintUnformatted(wanted));
        reported++;
    }
    zip_discard(archive);
    sc_component_pool_clear(&pool);
    return reported;
}

static void each_item_has_the_components_of_its_report(void **unused) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++)
        assert_true(expect_components(game) > 1500);
}

static void a_component_that_changes_nothing_is_dropped(void **unused) {
    sc_component_pool pool = {.game = sc_default_game()};
    const char *plain[] = {"{id:apple,components:{food:{saturation:2.4,nutrition:4b}}}",
                           "{id:bow,components:{damage:0,max_stack_size:1,'!food':{}}}",
                           "{id:stone,components:{item_model:stone,lore:[]}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        assert_int_equal(stack_of(&pool, plain[i]).components, 0);
    assert_int_not_equal(stack_of(&pool, "{id:stone,components:{damage:0}}").components, 0);
    assert_true(sc_same_item_and_components(
        stack_of(&pool, "{id:potion,components:{potion_contents:water}}"),
        stack_of(&pool, "{id:potion,components:{potion_contents:{potion:'minecraft:water'}}}")));
    sc_component_pool_clear(&pool);
}

static void own_components_lie_over_the_defaults(void **unused) {
    sc_component_pool pool = {.game = sc_default_game()};
    sc_stack bow = sc_stack_of(SC_ITEM_BOW, 1), worn = sc_with_damage(&pool, bow, 1000);
    assert_int_equal(sc_stack_damage(&pool, worn), 384);
    assert_int_equal(sc_with_damage(&pool, worn, 0).components, 0);
    sc_stack bare = sc_with_component(&pool, bow, "max_damage", NULL);
    assert_int_equal(sc_max_damage(&pool, bare), 0);
    assert_int_equal(sc_max_damage(&pool, sc_with_default(&pool, bare, "max_damage")), 384);
    assert_int_equal(sc_max_damage(&pool, stack_of(&pool, "{id:bow,components:{unbreakable:{}}}")),
                     0);
    sc_component_pool_clear(&pool);
}

RUN_TESTS(cmocka_unit_test(each_item_has_the_components_of_its_report),
          cmocka_unit_test(a_component_that_changes_nothing_is_dropped),
          cmocka_unit_test(own_components_lie_over_the_defaults))
