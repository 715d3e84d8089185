// Each item's class against the game's own, and the recipes that only menus use.
#include "sim/data/item_classes.h"
#include "sim/item/components.h"
#include "sim/item/recipes.h"
#include "tests/unit.h"

// Returns the class that simctl files one of the game's under, where the names differ.
static const char *merged(const char *name) {
    static const char *const same[][2] = {{"SignItem", "StandingAndWallBlockItem"},
                                          {"BannerItem", "StandingAndWallBlockItem"},
                                          {"PlayerHeadItem", "StandingAndWallBlockItem"},
                                          {"SpectralArrowItem", "ArrowItem"},
                                          {"TippedArrowItem", "ArrowItem"},
                                          {"LingeringPotionItem", "SplashPotionItem"},
                                          {"ItemFrameItem", "HangingEntityItem"},
                                          {"GlowInkSacItem", "InkSacItem"},
                                          {"AirItem", "Item"},
                                          {"ShieldItem", "Item"},
                                          {"DiscFragmentItem", "Item"},
                                          {"SmithingTemplateItem", "Item"}};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        if (strcmp(name, same[i][0]) == 0)
            return same[i][1];
    }
    return name;
}

static void items_share_a_class_exactly_when_they_do_in_the_game(void **unused) {
    g_autofree char *path = capture_path("data/block_classes.json"), *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(cJSON) report = cJSON_Parse(text);
    const char *names[SC_ITEM_CLASSES] = {0};
    const cJSON *items = sc_json_get(report, "items"), *each;
    assert_true(cJSON_GetArraySize(items) > 1500);
    cJSON_ArrayForEach (each, items) {
        const char *item = sc_json_get(each, "name")->valuestring,
                   *name = merged(sc_json_get(each, "class")->valuestring);
        int own = sc_item_classes[sc_item_find(item)];
        names[own] = names[own] ? names[own] : name;
        for (int other = 0; other < SC_ITEM_CLASSES; other++) {
            if ((g_strcmp0(names[other], name) == 0) != (other == own))
                fail_msg("%s is a %s in the game", item, name);
        }
    }
}

static void a_stonecutter_and_a_smithing_table_follow_the_pack(void **unused) {
    g_autofree char *path = capture_path("pack-26.2.zip");
    sc_error error = {0};
    sc_component_pool pool = {.game = sc_default_game()};
    sc_packs *packs = sc_packs_create(pool.game);
    assert_true(sc_packs_add(packs, sc_archive_open(path, &error), &error));
    g_autofree sc_recipes *recipes = g_new0(sc_recipes, 1);
    recipes->packs = packs;
    recipes->components = &pool;
    assert_int_equal(sc_stonecut(recipes, SC_ITEM_SMOOTH_STONE, 0, &error).count, 2);
    assert_int_equal(sc_stonecut(recipes, SC_ITEM_SMOOTH_STONE, 1, &error).count, 0);

    sc_stack slots[] = {sc_stack_of(SC_ITEM_NETHERITE_UPGRADE_SMITHING_TEMPLATE, 1),
                        sc_with_damage(&pool, sc_stack_of(SC_ITEM_DIAMOND_BOOTS, 1), 7),
                        sc_stack_of(SC_ITEM_NETHERITE_INGOT, 1)};
    sc_stack made = sc_smith(recipes, slots, &error);
    assert_int_equal(made.item, SC_ITEM_NETHERITE_BOOTS);
    assert_int_equal(sc_stack_damage(&pool, made), 7);
    slots[0] = sc_stack_of(SC_ITEM_RIB_ARMOR_TRIM_SMITHING_TEMPLATE, 1);
    slots[1] = sc_smith(recipes, slots, &error);
    assert_string_equal(sc_nbt_text(sc_component(&pool, slots[1], "trim"), "pattern", ""),
                        "minecraft:rib");
    assert_int_equal(sc_smith(recipes, slots, &error).count, 0);
    assert_false(sc_failed(&error));
    sc_recipes_clear(recipes);
    sc_component_pool_clear(&pool);
    sc_packs_free(packs);
}

RUN_TESTS(cmocka_unit_test(items_share_a_class_exactly_when_they_do_in_the_game),
          cmocka_unit_test(a_stonecutter_and_a_smithing_table_follow_the_pack))
