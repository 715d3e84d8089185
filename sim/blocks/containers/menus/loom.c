// A loom's menu, which adds a layer to a banner. A button chooses among the patterns that the item
// in the third slot gives, or among those that need no item.
#include "sim/blocks/containers/menus/workstations.h"
#include "sim/data/item_classes.h"
#include "sim/data/nbt_json.h"

enum { BANNER, DYE, PATTERN, INPUTS };
enum { MAX_LAYERS = 6 };

static bool accepts(sc_menu_view *view, int slot, sc_stack stack) {
    static const char *const tags[] = {"banners", "loom_dyes", "loom_patterns"};
    sc_packs *packs = view->level->server->packs;
    if ((slot == DYE && sc_dye_of(sc_menu_pool(view), stack) < 0) ||
        (slot == PATTERN && !sc_component(sc_menu_pool(view), stack, "provides_banner_patterns")))
        return false;
    // Older versions have no tags for the dyes and the patterns.
    return (slot != BANNER && !sc_packs_has(packs, "tags/item", tags[slot])) ||
           sc_item_has_tag(packs, stack.item, tags[slot], &view->level->error);
}

static sc_slot_range destination(sc_menu_view *view, sc_stack stack) {
    for (int slot = 0; slot < INPUTS; slot++)
        if (accepts(view, slot, stack))
            return (sc_slot_range){slot, 1};
    return (sc_slot_range){0};
}

// Returns the ids of the patterns on offer with that in the third slot, for the caller to free.
static GPtrArray *list_patterns(sc_menu_view *view, sc_stack item) {
    sc_level *level = view->level;
    if (!view->menu->grid[BANNER].count || !view->menu->grid[DYE].count)
        return g_ptr_array_new();
    if (!sc_packs_has(level->server->packs, "tags/banner_pattern", "no_item_required")) {
        sc_note_unsupported(level, view->menu->pos[0],
                            "weaving without a pack that has banner patterns");
        return g_ptr_array_new();
    }
    const sc_nbt *provided = sc_component(sc_menu_pool(view), item, "provides_banner_patterns");
    g_autofree char *text = provided ? sc_nbt_to_json(provided) : g_strdup("\"#no_item_required\"");
    g_autoptr(cJSON) set =
        sc_json_parse(text, strlen(text), "an item's patterns", 1, &level->error);
    return set ? sc_doc_id_set(level->server->packs, "banner_pattern",
                               &SC_DOC("an item's patterns", set, &level->error), set)
               : g_ptr_array_new();
}

static const char *pattern_at(const GPtrArray *patterns, int32_t index) {
    return index >= 0 && (guint)index < patterns->len ? patterns->pdata[index] : NULL;
}

static const sc_nbt *layers_of(sc_menu_view *view) {
    const sc_nbt *layers =
        sc_component(sc_menu_pool(view), view->menu->grid[BANNER], "banner_patterns");
    return layers && layers->type == SC_NBT_LIST ? layers : NULL;
}

// The pattern that was chosen stays so while it is on offer, and an only one chooses itself.
static void changed(sc_menu_view *view, int slot, sc_stack old) {
    sc_menu *menu = view->menu;
    g_autoptr(GPtrArray) before = list_patterns(view, slot == PATTERN ? old : menu->grid[PATTERN]);
    g_autoptr(GPtrArray) now = list_patterns(view, menu->grid[PATTERN]);
    const char *chosen = pattern_at(before, menu->choice);
    guint place = 0;
    bool has_choice =
        now->len == 1 ||
        (chosen && g_ptr_array_find_with_equal_func(now, chosen, g_str_equal, &place));
    int layers = 0;
    SC_NBT_EACH (layer, layers_of(view)) {
        layers++;
    }
    menu->choice = has_choice && layers < MAX_LAYERS ? (int32_t)place : -1;
}

static sc_stack result(sc_menu_view *view) {
    const sc_stack *inputs = view->menu->grid;
    g_autoptr(GPtrArray) patterns = list_patterns(view, inputs[PATTERN]);
    const char *pattern = pattern_at(patterns, view->menu->choice);
    int colour = sc_dye_of(sc_menu_pool(view), inputs[DYE]);
    if (!pattern || colour < 0)
        return (sc_stack){0};
    sc_arena arena = {0};
    sc_nbt *layers = layers_of(view) ? sc_nbt_copy(&arena, layers_of(view))
                                     : sc_nbt_new(&arena, SC_NBT_LIST),
           *layer = sc_nbt_append(layers, sc_nbt_new(&arena, SC_NBT_COMPOUND));
    sc_nbt_set(layer, "color", sc_nbt_new_text(&arena, sc_dye_colours[colour].name));
    sc_nbt_set(layer, "pattern", sc_nbt_new_text(&arena, pattern));
    sc_stack made = sc_with_component(sc_menu_pool(view), sc_stack_with_count(inputs[BANNER], 1),
                                      "banner_patterns", layers);
    sc_arena_free(&arena);
    return made;
}

static void taken(sc_menu_view *view) {
    sc_use_up_input(view, BANNER, 1);
    sc_use_up_input(view, DYE, 1);
    sc_play_result_sound(view, "ui.loom.take_result");
}

// Unverified: only the client keeps a player from choosing a pattern for a banner that is full.
static void press(sc_menu_view *view, int32_t button) {
    g_autoptr(GPtrArray) patterns = list_patterns(view, view->menu->grid[PATTERN]);
    if (pattern_at(patterns, button))
        view->menu->choice = button;
}

const sc_workstation sc_loom_menu = {.input_count = INPUTS,
                                     .accepts = accepts,
                                     .destination = destination,
                                     .changed = changed,
                                     .result = result,
                                     .taken = taken,
                                     .press = press,
                                     .data = sc_show_choice};
