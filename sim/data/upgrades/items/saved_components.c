// What loading and saving does to components: the game writes each field in one type, and leaves
// out those that have their defaults. Stacks merge only if their components are equal, so an
// upgraded one must be spelt as a fresh one is.
#include "sim/data/identifier.h"
#include "sim/data/item_components.h"
#include "sim/data/upgrades/items/items.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

#define EDIT(path, type, function)                                                                 \
    SC_STEP_AT(SC_AFTER_ALL_STEPS, NULL, "minecraft:" path, type, function)
#define ID(path) EDIT(path, SC_NBT_STRING, sc_add_namespace)
#define NUMBER(path, type) SC_RETYPE(SC_AFTER_ALL_STEPS, NULL, "minecraft:" path, type)
#define DEFAULTS(path, snbt) SC_OMIT_DEFAULTS(SC_AFTER_ALL_STEPS, NULL, "minecraft:" path, snbt)

static void save_flag(sc_upgrade *upgrade, sc_nbt *flag) {
    if (sc_nbt_is_number(flag))
        sc_replace_value(flag,
                         sc_nbt_new_integer(upgrade->arena, SC_NBT_BYTE, sc_nbt_number(flag) != 0));
}

static void array_to_list(sc_upgrade *upgrade, sc_nbt *array) {
    sc_nbt *list = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    for (size_t i = array->count; i-- > 0;)
        sc_nbt_prepend(list,
                       sc_nbt_new_integer(upgrade->arena, SC_NBT_INT, sc_nbt_element(array, i)));
    sc_replace_value(array, list);
}

static void save_explosion(sc_upgrade *upgrade, sc_nbt *explosion) {
    static const sc_upgrade_step rows[] = {
        SC_STEP_AT(0, NULL, "colors", SC_NBT_INT_ARRAY, array_to_list),
        SC_STEP_AT(0, NULL, "fade_colors", SC_NBT_INT_ARRAY, array_to_list),
        SC_STEP_AT(0, NULL, "has_trail", SC_NBT_END, save_flag),
        SC_STEP_AT(0, NULL, "has_twinkle", SC_NBT_END, save_flag),
        SC_OMIT_DEFAULTS(0, NULL, "", "{colors:[],fade_colors:[],has_trail:0,has_twinkle:0}"),
    };
    sc_run_upgrade_rows(upgrade, explosion, NULL, rows, G_N_ELEMENTS(rows));
}

static void save_effect(sc_upgrade *upgrade, sc_nbt *effect) {
    static const sc_upgrade_step rows[] = {
        SC_STEP_AT(0, NULL, "id", SC_NBT_STRING, sc_add_namespace),
        SC_RETYPE(0, NULL, "amplifier", SC_NBT_BYTE),
        SC_RETYPE(0, NULL, "duration", SC_NBT_INT),
        SC_STEP_AT(0, NULL, "ambient", SC_NBT_END, save_flag),
        SC_STEP_AT(0, NULL, "show_particles", SC_NBT_END, save_flag),
        SC_REMOVE_KEY(0, NULL, "", "factor_calculation_data"),
        SC_OMIT_DEFAULTS(0, NULL, "", "{amplifier:0,duration:0,ambient:0,show_particles:1}"),
    };
    sc_put_integer(
        upgrade, effect, "show_icon", SC_NBT_BYTE,
        sc_nbt_integer(effect, "show_icon", sc_nbt_integer(effect, "show_particles", 1)) != 0);
    sc_run_upgrade_rows(upgrade, effect, NULL, rows, G_N_ELEMENTS(rows));
}

static bool is_empty_slot(const sc_nbt *slot) {
    return sc_is_empty_stack(sc_nbt_child(slot, "item"));
}

static int by_slot(const void *a, const void *b, void *unused) {
    return SC_COMPARE(sc_nbt_integer(*(sc_nbt *const *)a, "slot", 0),
                      sc_nbt_integer(*(sc_nbt *const *)b, "slot", 0));
}

static void save_container(sc_upgrade *upgrade, sc_nbt *container) {
    sc_remove_elements(container, is_empty_slot);
    SC_AUTO SC_LIST(sc_nbt *) slots = {0};
    SC_NBT_EACH_TO_EDIT (slot, container)
        SC_PUSH(slots, slot);
    SC_SORT(slots, by_slot);
    sc_replace_value(container, &(sc_nbt){.type = SC_NBT_LIST});
    for (size_t i = slots.count; i-- > 0;)
        sc_nbt_prepend(container, slots.items[i]);
}

static void drop_empty_stacks(sc_upgrade *upgrade, sc_nbt *stacks) {
    sc_remove_elements(stacks, sc_is_empty_stack);
}

static void unwrap_single(sc_upgrade *upgrade, sc_nbt *list) {
    if (list->count == 1)
        sc_replace_value(list, list->first);
}

static void add_missing_bricks(sc_upgrade *upgrade, sc_nbt *sherds) {
    while (sherds->count < 4 && (!sherds->first || sherds->first->type == SC_NBT_STRING))
        sc_nbt_append(sherds, sc_nbt_new_id(upgrade->arena, "brick"));
}

static const sc_upgrade_step steps[] = {
    NUMBER("damage", SC_NBT_INT),
    NUMBER("repair_cost", SC_NBT_INT),
    NUMBER("dyed_color", SC_NBT_INT),
    NUMBER("map_id", SC_NBT_INT),
    NUMBER("map_color", SC_NBT_INT),
    ID("instrument"),
    ID("note_block_sound"),
    ID("painting/variant"),
    ID("recipes.*"),
    ID("trim.material"),
    ID("trim.pattern"),
    ID("banner_patterns.*.pattern"),
    ID("pot_decorations.*"),
    EDIT("pot_decorations", SC_NBT_LIST, add_missing_bricks),
    ID("attribute_modifiers.*.type"),
    DEFAULTS("attribute_modifiers.*", "{slot:any}"),
    EDIT("can_break", SC_NBT_LIST, unwrap_single),
    EDIT("can_place_on", SC_NBT_LIST, unwrap_single),
    DEFAULTS("tooltip_display", "{hide_tooltip:0,hidden_components:[]}"),

    EDIT("container", SC_NBT_LIST, save_container),
    EDIT("bundle_contents", SC_NBT_LIST, drop_empty_stacks),
    EDIT("charged_projectiles", SC_NBT_LIST, drop_empty_stacks),
    ID("container_loot.loot_table"),
    NUMBER("container_loot.seed", SC_NBT_LONG),

    ID("potion_contents.potion"),
    NUMBER("potion_contents.custom_color", SC_NBT_INT),
    EDIT("potion_contents.custom_effects.*", SC_NBT_COMPOUND, save_effect),
    DEFAULTS("potion_contents", "{custom_effects:[]}"),
    NUMBER("suspicious_stew_effects.*.duration", SC_NBT_INT),
    DEFAULTS("suspicious_stew_effects.*", "{duration:160}"),
    DEFAULTS("consumable.on_consume_effects.*", "{probability:1}"),
    DEFAULTS("consumable", "{consume_seconds:1.6f,on_consume_effects:[]}"),

    EDIT("firework_explosion", SC_NBT_COMPOUND, save_explosion),
    EDIT("fireworks.explosions.*", SC_NBT_COMPOUND, save_explosion),
    NUMBER("fireworks.flight_duration", SC_NBT_BYTE),
    DEFAULTS("fireworks", "{flight_duration:0,explosions:[]}"),

    ID("lodestone_tracker.target.dimension"),
    DEFAULTS("lodestone_tracker", "{tracked:1}"),
    DEFAULTS("writable_book_content", "{pages:[]}"),
    NUMBER("written_book_content.generation", SC_NBT_INT),
    EDIT("written_book_content.resolved", SC_NBT_END, save_flag),
    DEFAULTS("written_book_content", "{pages:[],generation:0,resolved:0}"),
};

const sc_upgrade_table sc_component_saving = {.kind = SC_DATA_COMPONENTS, SC_STEPS(steps)};

void sc_omit_default_components(sc_upgrade *upgrade, sc_nbt *stack) {
    sc_nbt *components = sc_nbt_get_to_edit(stack, "components", SC_NBT_COMPOUND);
    int item = components ? sc_item_find(sc_nbt_text(stack, "id", "")) : -1;
    if (item < 0)
        return;
    sc_arena scratch = {0};
    SC_NBT_EACH (usual, sc_read_default_components(&scratch, upgrade->game, (sc_item)item)) {
        const char *key = sc_nbt_new_id(&scratch, usual->name)->text;
        if (sc_reads_as(sc_nbt_child(components, key), usual))
            sc_take_key(components, key);
    }
    sc_arena_free(&scratch);
    if (components->count == 0)
        sc_take_key(stack, "components");
}
