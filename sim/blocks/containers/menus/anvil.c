// An anvil's menu. It repairs an item, adds another's enchantments to it and names it, for levels.
#include "sim/blocks/containers/menus/menu.h"
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/blocks/terrain/falling.h"
#include "sim/data/identifier.h"
#include "sim/level/experience.h"

enum { BASE, ADDITION, INPUTS };
enum { TOO_EXPENSIVE = 40, BONUS_PERCENT = 12, EVENT_BROKEN = 1029, EVENT_USED = 1030 };
enum { SECTION_SIGN = 0xA7 };

#define CHANCE_OF_WEAR 0.12F

// What the anvil would do with its inputs.
typedef struct {
    sc_stack made;
    int64_t cost; // in levels
    int used;     // how many of the addition it takes
} job;

static int32_t repair_cost(sc_component_pool *pool, sc_stack stack) {
    return MAX(sc_to_int(sc_component_number(pool, stack, "repair_cost", NULL, 0)), 0);
}

static bool is_material(sc_menu_view *view, sc_stack base, sc_stack addition) {
    const sc_nbt *repairable = sc_component(sc_menu_pool(view), base, "repairable");
    return sc_max_damage(sc_menu_pool(view), base) &&
           sc_component_set_has(view->level->server->packs, "item",
                                sc_nbt_child(repairable, "items"), sc_items[addition.item].name,
                                &view->level->error);
}

// Each item of a material mends a quarter. Returns whether any was needed.
static bool mend(sc_component_pool *pool, job *work, sc_stack material) {
    int32_t quarter = sc_max_damage(pool, work->made) / 4,
            damage = sc_stack_damage(pool, work->made);
    for (; quarter > 0 && damage > 0 && work->used < material.count; work->used++)
        damage -= quarter;
    work->made = sc_with_damage(pool, work->made, damage);
    work->cost += work->used;
    return work->used > 0;
}

static void add_durability(sc_component_pool *pool, job *work, sc_stack addition) {
    int32_t damage = sc_stack_damage(pool, work->made);
    int64_t gain = (int64_t)sc_to_int(sc_component_number(pool, addition, "max_damage", NULL, 0)) -
                   sc_stack_damage(pool, addition) +
                   (int64_t)sc_max_damage(pool, work->made) * BONUS_PERCENT / 100;
    if (damage == 0 || gain <= 0)
        return;
    work->made = sc_with_damage(pool, work->made, (int32_t)MAX(damage - gain, 0));
    work->cost += 2;
}

// Returns whether the item could take the enchantment. Each one that is in the way costs a level.
static bool add_enchantment(sc_menu_view *view, job *work, sc_enchantment_instance offer,
                            bool is_from_book) {
    g_auto(sc_loot_run) run;
    sc_loot_situation situation = {.level = view->level};
    sc_loot_context context = sc_loot_start(&run, &situation);
    const sc_enchantment *added = offer.enchantment;
    bool fits = sc_is_creative(view->user) || work->made.item == SC_ITEM_ENCHANTED_BOOK ||
                sc_item_set_contains(&added->supported, work->made.item);
    int32_t level = offer.level;
    SC_AUTO sc_enchantment_instances present = sc_list_enchantments(view->level, work->made);
    for (size_t i = 0; i < present.count; i++) {
        sc_enchantment_instance each = present.items[i];
        if (each.enchantment == added) {
            level = each.level == level ? level + 1 : MAX(each.level, level);
        } else if (!sc_are_compatible(&context, added, each.enchantment)) {
            fits = false;
            work->cost++;
        }
    }
    if (!fits)
        return false;
    level = MIN(level, added->max_level);
    sc_doc doc = sc_loot_in_file(context, added->doc).doc;
    int64_t fee = sc_doc_int(&doc, doc.root, "anvil_cost", 0, INT32_MAX);
    work->cost += (is_from_book ? MAX(fee / 2, 1) : fee) * level;
    if (work->made.count > 1)
        work->cost = TOO_EXPENSIVE;
    work->made = sc_with_enchantment(context.pool, work->made, added->id, level);
    return true;
}

// Returns whether the addition is of any use to the base.
static bool combine(sc_menu_view *view, job *work, sc_stack addition) {
    sc_component_pool *pool = sc_menu_pool(view);
    if (is_material(view, work->made, addition))
        return mend(pool, work, addition);
    bool is_book = sc_component(pool, addition, "stored_enchantments") != NULL;
    if (!is_book && (addition.item != work->made.item || !sc_max_damage(pool, work->made)))
        return false;
    if (!is_book)
        add_durability(pool, work, addition);
    SC_AUTO sc_enchantment_instances offers = sc_list_enchantments(view->level, addition);
    bool is_useful = offers.count == 0;
    for (size_t i = 0; i < offers.count; i++)
        is_useful |= add_enchantment(view, work, offers.items[i], is_book);
    return is_useful;
}

// Appends the literal text of a text component.
static void append_text(GString *text, const sc_nbt *component) {
    if (component->type == SC_NBT_STRING) {
        g_string_append(text, component->text);
        return;
    }
    bool is_list = component->type == SC_NBT_LIST;
    g_string_append(text, is_list ? "" : sc_nbt_text(component, "text", ""));
    SC_NBT_EACH (part, is_list ? component : sc_nbt_get(component, "extra", SC_NBT_LIST)) {
        append_text(text, part);
    }
}

// simctl has no language file, so it takes an item's usual name to be its id with capitals.
static bool is_called(sc_component_pool *pool, sc_stack stack, const char *name) {
    const sc_nbt *own = sc_component(pool, stack, "custom_name");
    own = own ? own : sc_stack_component(pool, stack, "item_name");
    g_autoptr(GString) text = g_string_new(own ? "" : sc_short_name(sc_items[stack.item].name));
    g_strdelimit(text->str, "_", ' ');
    for (size_t i = 0; i < text->len; i++)
        if (i == 0 || text->str[i - 1] == ' ')
            text->str[i] = g_ascii_toupper(text->str[i]);
    if (own)
        append_text(text, own);
    return g_str_equal(text->str, name);
}

// A blank name takes the item's own away. Returns whether the name changes.
static bool give_name(sc_component_pool *pool, job *work, const char *name) {
    bool is_blank = !name[strspn(name, " ")];
    if (is_blank ? !sc_component(pool, work->made, "custom_name")
                 : is_called(pool, work->made, name))
        return false;
    sc_nbt text = {.type = SC_NBT_STRING, .name = "", .text = name};
    work->made = sc_with_component(pool, work->made, "custom_name", is_blank ? NULL : &text);
    work->cost++;
    return true;
}

static job plan(sc_menu_view *view) {
    sc_component_pool *pool = sc_menu_pool(view);
    sc_stack base = view->menu->grid[BASE], addition = view->menu->grid[ADDITION];
    job work = {.made = base};
    if (!sc_component(pool, base, sc_enchantments_component(base)) ||
        (addition.count && !combine(view, &work, addition)))
        return (job){0};
    bool only_names = give_name(pool, &work, view->menu->name) && work.cost == 1;
    if (work.cost == 0)
        return (job){0};
    int32_t first = repair_cost(pool, base), second = repair_cost(pool, addition),
            prior = MAX(first, second);
    work.cost = MIN(work.cost + first + second, only_names ? TOO_EXPENSIVE - 1 : INT32_MAX);
    if (!work.used && !only_names)
        work.used = addition.count;
    work.made = sc_with_int_component(pool, work.made, "repair_cost",
                                      only_names ? prior : sc_next_repair_cost(prior));
    if (work.cost >= TOO_EXPENSIVE && !sc_is_creative(view->user))
        work.made = (sc_stack){0};
    return work;
}

static sc_slot_range destination(sc_menu_view *view, sc_stack stack) {
    return (sc_slot_range){BASE, INPUTS};
}

static sc_stack result(sc_menu_view *view) {
    return plan(view).made;
}

static bool may_take(sc_menu_view *view) {
    return sc_can_afford(view, (int32_t)plan(view).cost);
}

static void taken(sc_menu_view *view) {
    sc_level *level = view->level;
    sc_pos pos = view->menu->pos[0];
    job work = plan(view);
    sc_use_up_input(view, ADDITION, work.used);
    sc_use_up_input(view, BASE, SC_MAX_STACK);
    sc_state state = sc_get_block(level, pos), worn = state;
    if (!sc_is_creative(view->user)) {
        sc_give_levels(view->user->player, (int32_t)-work.cost);
        if (sc_random_float(sc_user_random(view)) < CHANCE_OF_WEAR)
            worn = sc_worn_anvil(state);
    }
    bool breaks = sc_state_has(worn, SC_IS_AIR);
    if (breaks)
        sc_remove_block(level, pos);
    else if (worn != state)
        sc_set_block(level, pos, worn, 0);
    sc_level_event(level, pos, NULL, breaks ? EVENT_BROKEN : EVENT_USED, 0);
}

static int data(sc_menu_view *view, int32_t *values) {
    values[0] = (int32_t)plan(view).cost;
    return 1;
}

// As in chat, control characters and the sign that starts a formatting code are left out.
void sc_rename_in_menu(sc_level *level, const sc_click *user, const char *name) {
    sc_menu *menu = &user->inventory->menu;
    if (menu->kind != SC_MENU_ANVIL || !sc_may_work_in_menu(level, user))
        return;
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GString) kept = g_string_new("");
    size_t units = 0;
    for (const char *next = valid; *next; next = g_utf8_find_next_char(next, NULL)) {
        gunichar letter = g_utf8_get_char(next);
        if (letter < ' ' || letter == 0x7F || letter == SECTION_SIGN)
            continue;
        g_string_append_unichar(kept, letter);
        units += letter > UINT16_MAX ? 2 : 1;
    }
    if (units <= SC_MAX_ITEM_NAME)
        g_strlcpy(menu->name, kept->str, sizeof menu->name);
}

const sc_workstation sc_anvil_menu = {.input_count = INPUTS,
                                      .destination = destination,
                                      .result = result,
                                      .may_take = may_take,
                                      .taken = taken,
                                      .data = data};
