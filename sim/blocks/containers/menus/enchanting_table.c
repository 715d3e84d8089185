// An enchanting table's menu. Its three offers follow from the item, the bookshelves and the user's
// enchantment seed, which changes only when an offer is taken.
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/level/experience.h"
#include "sim/loot/enchantments/selection.h"

enum { ITEM, LAPIS, INPUTS };
enum { OFFERS = 3, MAX_BOOKSHELVES = 15 };

// Where the screen's numbers are: the costs, the seed, and each hint's enchantment and level.
enum { DATA_SEED = OFFERS, DATA_HINTS, DATA_LEVELS = DATA_HINTS + OFFERS };

static bool accepts(sc_menu_view *view, int slot, sc_stack stack) {
    return slot == ITEM || stack.item == SC_ITEM_LAPIS_LAZULI;
}

static sc_slot_range destination(sc_menu_view *view, sc_stack stack) {
    return (sc_slot_range){stack.item == SC_ITEM_LAPIS_LAZULI ? LAPIS : ITEM, 1};
}

static bool is_tagged(sc_level *level, sc_pos pos, const char *tag) {
    return sc_is_in_tag(level->server->packs, "block",
                        sc_state_info(sc_get_block(level, pos))->name, tag, &level->error);
}

// A bookshelf counts if it is two blocks away, and the block halfway to it is clear.
static void changed(sc_menu_view *view, int slot, sc_stack old) {
    sc_pos at = view->menu->pos[0];
    view->menu->bookshelves = 0;
    for (int y = at.y; y <= at.y + 1; y++)
        for (int x = -2; x <= 2; x++)
            for (int z = -2; z <= 2; z++)
                view->menu->bookshelves +=
                    MAX(abs(x), abs(z)) == 2 &&
                    is_tagged(view->level, (sc_pos){at.x + x, y, at.z + z},
                              "enchantment_power_provider") &&
                    is_tagged(view->level, (sc_pos){at.x + x / 2, y, at.z + z / 2},
                              "enchantment_power_transmitter");
}

// Returns the level that an offer asks for, or 0 if there is no such offer.
static int32_t cost_of(sc_menu_view *view, int offer) {
    sc_stack stack = view->menu->grid[ITEM];
    const sc_nbt *present = sc_component(sc_menu_pool(view), stack, "enchantments");
    if (!present || sc_nbt_children(present) ||
        !sc_component(sc_menu_pool(view), stack, "enchantable"))
        return 0;
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, view->user->inventory->enchantment_seed);
    int32_t shelves = CLAMP(view->menu->bookshelves, 0, MAX_BOOKSHELVES), roll = 0;
    for (int i = 0; i <= offer; i++) {
        roll = 1 + shelves / 2 + sc_random_below(&random, 8);
        roll += sc_random_below(&random, shelves + 1);
    }
    const int32_t costs[] = {MAX(roll / 3, 1), roll * 2 / 3 + 1, MAX(roll, shelves * 2)};
    return costs[offer] > offer ? costs[offer] : 0;
}

// Returns what an offer gives, for the caller to free, and sets `hint` to the one that is shown.
static sc_enchantment_instances draw_offer(sc_menu_view *view, int offer, size_t *hint) {
    sc_level *level = view->level;
    int32_t cost = cost_of(view, offer);
    if (!cost)
        return (sc_enchantment_instances){0};
    if (!sc_packs_has(level->server->packs, "tags/enchantment", "in_enchanting_table")) {
        sc_note_unsupported(level, view->menu->pos[0],
                            "enchanting without a pack that has enchantments");
        return (sc_enchantment_instances){0};
    }
    g_auto(sc_loot_run) run;
    sc_loot_situation situation = {.level = level};
    sc_loot_context context = sc_loot_start(&run, &situation);
    context.doc = SC_DOC("an enchanting table", NULL, &run.error);
    sc_random random = sc_random_seeded(
        SC_RANDOM_LEGACY, sc_wrap_add32(view->user->inventory->enchantment_seed, offer));
    context.random = &random;
    g_autoptr(GPtrArray) ids = sc_loot_tagged(&context, "enchantment", "in_enchanting_table");
    sc_stack stack = view->menu->grid[ITEM];
    sc_enchantment_instances drawn = sc_draw_enchantments(&context, stack, cost, ids);
    if (stack.item == SC_ITEM_BOOK && drawn.count > 1) {
        size_t lost = (size_t)sc_random_below(&random, (int32_t)drawn.count);
        SC_REMOVE(drawn, lost);
    }
    if (drawn.count)
        *hint = (size_t)sc_random_below(&random, (int32_t)drawn.count);
    return drawn;
}

static void press(sc_menu_view *view, int32_t button) {
    if (button < 0 || button >= OFFERS)
        return;
    sc_level *level = view->level;
    int32_t price = button + 1, lapis = sc_is_creative(view->user) ? 0 : price;
    if (view->menu->grid[LAPIS].count < lapis || !sc_can_afford(view, cost_of(view, button)))
        return;
    SC_AUTO sc_enchantment_instances drawn = draw_offer(view, button, &(size_t){0});
    if (!drawn.count)
        return;
    if (view->user->player)
        sc_give_levels(view->user->player, -price);
    view->user->inventory->enchantment_seed = sc_random_int(sc_user_random(view));
    sc_stack stack = view->menu->grid[ITEM];
    if (stack.item == SC_ITEM_BOOK)
        stack = sc_transmute(sc_menu_pool(view), stack, SC_ITEM_ENCHANTED_BOOK, stack.count);
    sc_menu_set(view, ITEM, sc_with_enchantments(sc_menu_pool(view), stack, &drawn));
    sc_use_up_input(view, LAPIS, lapis);
    float pitch = sc_random_float(&level->random) * 0.1F + 0.9F;
    sc_block_sound(level, view->menu->pos[0], NULL, "block.enchantment_table.use", 1, pitch);
}

// A hint names its enchantment by its place among those of the packs.
static int data(sc_menu_view *view, int32_t *values) {
    g_autoptr(GPtrArray) ids = sc_packs_list(view->level->server->packs, "enchantment");
    values[DATA_SEED] = view->user->inventory->enchantment_seed;
    for (int offer = 0; offer < OFFERS; offer++) {
        size_t hint = 0;
        guint place = 0;
        SC_AUTO sc_enchantment_instances drawn = draw_offer(view, offer, &hint);
        bool has_hint =
            drawn.count && g_ptr_array_find_with_equal_func(ids, drawn.items[hint].enchantment->id,
                                                            g_str_equal, &place);
        values[offer] = cost_of(view, offer);
        values[DATA_HINTS + offer] = has_hint ? (int32_t)place : -1;
        values[DATA_LEVELS + offer] = has_hint ? drawn.items[hint].level : -1;
    }
    return DATA_LEVELS + OFFERS;
}

const sc_workstation sc_enchanting_table_menu = {.input_count = INPUTS,
                                                 .accepts = accepts,
                                                 .destination = destination,
                                                 .changed = changed,
                                                 .press = press,
                                                 .data = data};
