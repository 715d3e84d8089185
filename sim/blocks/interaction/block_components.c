// A block entity turns the components that it knows into fields, and keeps the rest as they are.
//
// Unverified: a recording of the game checks only a barrel and a command block.
#include "sim/blocks/interaction/block_components.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"

#define LOOT_CONTAINERS " chest trapped_chest barrel shulker_box dispenser dropper hopper crafter "
#define CONTAINERS LOOT_CONTAINERS "furnace blast_furnace smoker brewing_stand "

// A component that some types of block entity keep in a field.
typedef struct {
    const char *types; // with a space before and after each
    const char *component, *field;
} known_component;

static const known_component known[] = {
    {CONTAINERS "banner beacon enchanting_table command_block ", "custom_name", "CustomName"},
    {CONTAINERS "beacon ", "lock", "lock"},
    {CONTAINERS "campfire chiseled_bookshelf shelf ", "container", "Items"},
    {LOOT_CONTAINERS, "container_loot", "LootTable"},
    {" decorated_pot ", "container", "item"},
    {" decorated_pot ", "pot_decorations", "sherds"},
    {" banner ", "banner_patterns", "patterns"},
    {" beehive ", "bees", "bees"},
    {" skull ", "custom_name", "custom_name"},
    {" skull ", "profile", "profile"},
    {" skull ", "note_block_sound", "note_block_sound"},
    {" sign hanging_sign ", "sign_text_front", "front_text"},
    {" sign hanging_sign ", "sign_text_back", "back_text"},
    {" sign hanging_sign ", "waxed", "is_waxed"},
};

static bool is_type_among(sc_state state, const char *types) {
    g_autofree char *word = g_strconcat(" ", sc_block_entity_type(state), " ", NULL);
    return strstr(types, word) != NULL;
}

// A property or a value that the block lacks is ignored.
static sc_state with_properties(sc_level *level, sc_state state, const sc_nbt *properties) {
    SC_NBT_EACH (each, properties) {
        sc_state_pattern pattern = {state, 0};
        if (each->type == SC_NBT_STRING &&
            sc_pattern_set(&pattern, each->name, each->text, &(sc_error){0}) &&
            sc_game_has_state(level->view.tags->game, pattern.state))
            state = pattern.state;
    }
    return state;
}

// Returns the data if it is for this type of block entity and may be used, and otherwise NULL.
static const sc_nbt *usable_data(const sc_nbt *data, sc_state state, bool is_game_master) {
    if (!data || data->type != SC_NBT_COMPOUND)
        return NULL;
    const char *type = sc_block_entity_type(state);
    bool runs_commands =
        is_type_among(state, " command_block lectern sign hanging_sign mob_spawner trial_spawner ");
    return sc_names_vanilla(sc_nbt_text(data, "id", type), type) &&
                   (is_game_master || !runs_commands)
               ? data
               : NULL;
}

static void set_contents(const sc_codec *codec, const char *field, const sc_nbt *contents) {
    sc_stack slots[SC_MAX_SLOTS] = {0};
    sc_contents_from_nbt(codec->components, contents, slots, codec->error);
    if (strcmp(field, "item") == 0)
        sc_field_stack(codec, field, slots);
    else
        sc_field_slots(codec, field, slots, SC_MAX_SLOTS);
}

static void set_loot_table(const sc_codec *codec, const sc_nbt *loot) {
    const char *table = sc_nbt_text(loot, "loot_table", NULL);
    int64_t seed = sc_nbt_integer(loot, "seed", 0);
    if (table)
        sc_field_text(codec, "LootTable", &table);
    if (table && seed)
        sc_field_long(codec, "LootTableSeed", &seed);
}

// A stack that lacks the component clears the field, even if its block_entity_data has just set it.
// A sign's text and a loot table are the exceptions.
static void set_field(const sc_codec *codec, const known_component *row, sc_stack stack) {
    const sc_nbt *own = sc_stack_component(codec->components, stack, row->component);
    if (strcmp(row->component, "container_loot") == 0) {
        set_loot_table(codec, own);
        return;
    }
    if (own || !strstr(row->types, " sign "))
        sc_nbt_remove(codec->tag, sc_nbt_child(codec->tag, row->field));
    if (strcmp(row->component, "container") == 0)
        set_contents(codec, row->field, own);
    else if (own && strcmp(row->component, "waxed") == 0)
        sc_field_flag(codec, row->field, &(bool){true});
    else if (own)
        sc_nbt_set(codec->tag, row->field, sc_nbt_copy(codec->arena, own));
}

static bool is_kept_as_it_is(sc_state state, const char *component) {
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (sc_names_vanilla(component, known[i].component) && is_type_among(state, known[i].types))
            return false;
    }
    return *component != '!' && !sc_names_vanilla(component, "block_entity_data") &&
           !sc_names_vanilla(component, "block_state");
}

static void fill(sc_level *level, sc_block_entity *entity, sc_stack stack, const sc_nbt *data) {
    sc_arena arena = {0};
    sc_codec codec = {.tag = sc_block_entity_save(level, entity, &arena, false),
                      .arena = &arena,
                      .components = &level->server->components,
                      .error = &level->error};
    sc_nbt_merge(&arena, codec.tag, data);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (is_type_among(entity->state, known[i].types))
            set_field(&codec, &known[i], stack);
    }
    sc_nbt *kept = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (each, sc_stack_components(codec.components, stack)) {
        if (is_kept_as_it_is(entity->state, each->name))
            sc_nbt_set(kept, each->name, sc_nbt_copy(&arena, each));
    }
    if (kept->count)
        sc_nbt_set(codec.tag, "components", kept);
    sc_block_entity_load(level, entity, codec.tag, false);
    sc_arena_free(&arena);
}

sc_state sc_apply_block_components(sc_level *level, sc_pos pos, sc_stack stack,
                                   bool is_game_master) {
    sc_component_pool *pool = &level->server->components;
    sc_state old = sc_get_block(level, pos),
             state = with_properties(level, old, sc_component(pool, stack, "block_state"));
    if (state != old)
        sc_set_block(level, pos, state, 0);
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (!entity)
        return state;
    const sc_nbt *data =
        usable_data(sc_component(pool, stack, "block_entity_data"), entity->state, is_game_master);
    if (stack.components)
        fill(level, entity, stack, data);
    sc_block_entity_changed(level, entity);
    if (sc_nbt_child(data, "RecordItem") && sc_has_property(state, SC_PROPERTY_HAS_RECORD))
        sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_HAS_RECORD, true), 0);
    return state;
}
