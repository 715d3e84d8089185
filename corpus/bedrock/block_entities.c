// Unverified: no capture has one build in both editions. The fields are as the game's files have
// them, and as the Minecraft Wiki describes them.
#include "corpus/bedrock/block_entities.h"

#include "corpus/builds/block_changes.h"
#include "sim/blocks/containers/containers.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_edit.h"

// One block entity that is being carried over.
typedef struct {
    sc_build *build;
    sc_java_states *states;
    sc_build_block *block;
    const char *name;
    const sc_nbt *from;
    sc_nbt *to; // The fields for Java.
} carrier;

static int64_t number(const carrier *self, const char *key) {
    return sc_nbt_integer(self->from, key, 0);
}

static void lose_field(const carrier *self, const char *key) {
    sc_build_add_loss(self->build, self->block->pos, "%s in Bedrock's %s block entity", key,
                      sc_nbt_text(self->from, "id", ""));
}

static void copy_number(const carrier *self, const char *key, const char *java_key,
                        sc_nbt_type type) {
    if (sc_nbt_child(self->from, key))
        sc_nbt_set(self->to, java_key,
                   sc_nbt_new_integer(&self->build->arena, type, number(self, key)));
}

// Sets a property to the value with the index in that field.
static void set_property(const carrier *self, sc_property property, const char *key) {
    const sc_block_property *values = sc_state_property(self->block->state, property);
    int64_t index = number(self, key);
    if (values && index >= 0 && index < values->value_count)
        self->block->state = sc_state_with(self->block->state, property, (int)index);
    else
        lose_field(self, key);
}

static void set_flag(const carrier *self, sc_property property, bool value) {
    self->block->state = sc_state_with_flag(self->block->state, property, value);
}

// Returns the Java item of a stack, or -1. A block's item carries the block with it, which tells
// apart the names that mean different things in the two editions, such as `stone_stairs`.
static int find_item(const carrier *self, const sc_nbt *stack) {
    const sc_nbt *placed = sc_nbt_get(stack, "Block", SC_NBT_COMPOUND);
    const char *name = sc_nbt_text(stack, "Name", "");
    int item = placed ? -1 : sc_item_find(name);
    if (item >= 0)
        return item;
    int state = sc_java_state_of(self->states, placed ? sc_bedrock_state_of(placed)
                                                      : (sc_bedrock_state){name, NULL});
    return state < 0 || !sc_state_info((sc_state)state)->item
               ? -1
               : sc_state_info((sc_state)state)->item;
}

static sc_nbt *carry_components(const carrier *self, const sc_nbt *stack) {
    sc_arena *arena = &self->build->arena;
    sc_nbt *components = sc_nbt_new(arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (field, sc_nbt_get(stack, "tag", SC_NBT_COMPOUND)) {
        bool is_damage = strcmp(field->name, "Damage") == 0;
        const char *custom_name = sc_nbt_text(field, "Name", NULL);
        if (field->type == SC_NBT_INT && (is_damage || strcmp(field->name, "RepairCost") == 0)) {
            if (field->integer != 0)
                sc_nbt_set(components, is_damage ? "minecraft:damage" : "minecraft:repair_cost",
                           sc_nbt_new_integer(arena, SC_NBT_INT, field->integer));
        } else if (strcmp(field->name, "display") == 0 && custom_name && field->count == 1) {
            sc_nbt_set(components, "minecraft:custom_name", sc_nbt_new_text(arena, custom_name));
        } else {
            sc_build_add_loss(self->build, self->block->pos, "%s in the data of a Bedrock item",
                              field->name);
        }
    }
    return components;
}

// Returns a stack in Java's form, or NULL if it is empty or Java has no such item.
static sc_nbt *carry_stack(const carrier *self, const sc_nbt *stack) {
    enum { ANY_VARIANT = 32767 };
    const char *name = sc_nbt_text(stack, "Name", "");
    int64_t count = sc_nbt_integer(stack, "Count", 0), variant = sc_nbt_integer(stack, "Damage", 0);
    if (count <= 0)
        return NULL;
    int item = find_item(self, stack);
    if (item < 0) {
        sc_build_add_loss(self->build, self->block->pos, "Bedrock's item %s", name);
        return NULL;
    }
    if (variant != 0 && variant != ANY_VARIANT && !sc_nbt_child(stack, "Block"))
        sc_build_add_loss(self->build, self->block->pos, "variant %d of Bedrock's item %s",
                          (int)variant, name);
    sc_arena *arena = &self->build->arena;
    sc_nbt *java = sc_nbt_new(arena, SC_NBT_COMPOUND), *components = carry_components(self, stack);
    sc_nbt_set(java, "id", sc_nbt_new_id(arena, sc_items[item].name));
    sc_nbt_set(java, "count", sc_nbt_new_integer(arena, SC_NBT_INT, count));
    if (components->count)
        sc_nbt_set(java, "components", components);
    return java;
}

// Returns whether there was a stack.
static bool copy_stack(const carrier *self, const char *key, const char *java_key) {
    sc_nbt *stack = carry_stack(self, sc_nbt_get(self->from, key, SC_NBT_COMPOUND));
    if (stack)
        sc_nbt_set(self->to, java_key, stack);
    return stack != NULL;
}

// Shelves do not number their slots, but list the empty ones too.
static void carry_items(const carrier *self) {
    sc_arena *arena = &self->build->arena;
    sc_nbt *items = sc_nbt_set(self->to, "Items", sc_nbt_new(arena, SC_NBT_LIST));
    int64_t index = 0;
    SC_NBT_EACH (stack, sc_nbt_get(self->from, "Items", SC_NBT_LIST)) {
        int64_t slot = sc_nbt_integer(stack, "Slot", index++);
        sc_nbt *java = carry_stack(self, stack);
        if (java)
            sc_nbt_set(sc_nbt_prepend(items, java), "Slot",
                       sc_nbt_new_integer(arena, SC_NBT_BYTE, slot));
    }
}

// A double chest's halves each give the other's place in the world that they were saved from.
static void carry_chest(const carrier *self) {
    carry_items(self);
    if (!sc_nbt_child(self->from, "pairx"))
        return;
    sc_pos toward = {(int32_t)((uint64_t)number(self, "pairx") - (uint64_t)number(self, "x")), 0,
                     (int32_t)((uint64_t)number(self, "pairz") - (uint64_t)number(self, "z"))};
    for (int half = SC_LEFT_CHEST; half <= SC_RIGHT_CHEST; half++) {
        sc_state state = sc_state_with(self->block->state, SC_PROPERTY_TYPE, half);
        if (sc_pos_equal(sc_step((sc_pos){0}, sc_chest_partner(state)), toward))
            self->block->state = state;
    }
}

static void carry_hopper(const carrier *self) {
    carry_items(self);
    copy_number(self, "TransferCooldown", "TransferCooldown", SC_NBT_INT);
}

// Bedrock does not save how long the item takes to cook, which is fixed for each kind of furnace.
static void carry_furnace(const carrier *self) {
    carry_items(self);
    copy_number(self, "BurnTime", "lit_time_remaining", SC_NBT_SHORT);
    copy_number(self, "BurnDuration", "lit_total_time", SC_NBT_SHORT);
    copy_number(self, "CookTime", "cooking_time_spent", SC_NBT_SHORT);
    int64_t ticks = sc_state_is(self->block->state, SC_BLOCK_FURNACE) ? 200 : 100;
    sc_nbt_set(self->to, "cooking_total_time",
               sc_nbt_new_integer(&self->build->arena, SC_NBT_SHORT, ticks));
}

static void carry_crafter(const carrier *self) {
    enum { SLOTS = 9 };
    carry_items(self);
    int64_t slots[SLOTS] = {0};
    size_t count = 0;
    SC_EACH_BIT (slot, (uint64_t)number(self, "disabled_slots") % (1 << SLOTS))
        slots[count++] = (int64_t)slot;
    sc_nbt_set(self->to, "disabled_slots",
               sc_nbt_new_array(&self->build->arena, SC_NBT_INT_ARRAY, slots, count));
}

static void carry_shulker_box(const carrier *self) {
    carry_items(self);
    int64_t facing = sc_nbt_integer(self->from, "facing", SC_UP);
    if (facing >= 0 && facing < SC_DIRECTIONS)
        self->block->state = sc_state_facing(self->block->state, (sc_direction)facing);
}

static void carry_comparator(const carrier *self) {
    copy_number(self, "OutputSignal", "OutputSignal", SC_NBT_INT);
}

static void carry_piston(const carrier *self) {
    enum { RETRACTED, EXTENDING, EXTENDED };
    int64_t state = number(self, "State");
    set_flag(self, SC_PROPERTY_EXTENDED, state == EXTENDING || state == EXTENDED);
    if (state != RETRACTED && state != EXTENDED)
        sc_build_add_loss(self->build, self->block->pos, "a Bedrock piston that is moving");
}

static void carry_note(const carrier *self) {
    set_property(self, SC_PROPERTY_NOTE, "note");
}

static void carry_statue(const carrier *self) {
    set_property(self, SC_PROPERTY_COPPER_GOLEM_POSE, "Pose");
}

static void carry_bed(const carrier *self) {
    if (sc_names_vanilla(self->name, "bed"))
        sc_colour_bed(self->block, number(self, "color"));
}

static void carry_banner(const carrier *self) {
    sc_colour_banner(self->block, number(self, "Base"));
}

static void carry_flower_pot(const carrier *self) {
    const sc_nbt *listed = sc_nbt_get(self->from, "PlantBlock", SC_NBT_COMPOUND);
    int plant = sc_java_state_of(self->states, sc_bedrock_state_of(listed));
    if (!sc_nbt_children(listed) || plant == SC_AIR)
        return;
    if (plant < 0 || !sc_fill_flower_pot(self->block, sc_state_info((sc_state)plant)->name))
        lose_field(self, "PlantBlock");
}

// Until 1.21.40 every head was a `skull`, and its block entity said which.
static void carry_skull(const carrier *self) {
    if (sc_names_vanilla(self->name, "skull"))
        sc_choose_head(self->block, number(self, "SkullType"));
    const sc_nbt *degrees = sc_nbt_get(self->from, "Rotation", SC_NBT_FLOAT);
    if (degrees)
        self->block->state = sc_state_with(self->block->state, SC_PROPERTY_ROTATION,
                                           sc_floor(sc_nbt_number(degrees) / 22.5 + 0.5) & 15);
}

static void carry_jukebox(const carrier *self) {
    set_flag(self, SC_PROPERTY_HAS_RECORD, copy_stack(self, "RecordItem", "RecordItem"));
}

static void carry_lectern(const carrier *self) {
    set_flag(self, SC_PROPERTY_HAS_BOOK, copy_stack(self, "book", "Book"));
    copy_number(self, "page", "Page", SC_NBT_INT);
}

static void carry_pot(const carrier *self) {
    copy_stack(self, "item", "item");
}

// Bedrock has a side's text in one string, and Java has exactly four lines.
static void carry_sign_side(const carrier *self, const sc_nbt *side, const char *java_key) {
    enum { LINES = 4 };
    sc_arena *arena = &self->build->arena;
    g_auto(GStrv) lines = g_strsplit(sc_nbt_text(side, "Text", ""), "\n", LINES);
    sc_nbt *text = sc_nbt_set(self->to, java_key, sc_nbt_new(arena, SC_NBT_COMPOUND));
    sc_nbt *messages = sc_nbt_set(text, "messages", sc_nbt_new(arena, SC_NBT_LIST));
    for (guint i = 0; i < LINES; i++)
        sc_nbt_append(
            messages,
            sc_nbt_new_text(arena, i < g_strv_length(lines) ? sc_arena_text(arena, lines[i]) : ""));
}

// A sign from before 1.19.80 has only a front, whose fields are the block entity's own.
static void carry_sign(const carrier *self) {
    const sc_nbt *front = sc_nbt_get(self->from, "FrontText", SC_NBT_COMPOUND);
    carry_sign_side(self, front ? front : self->from, "front_text");
    carry_sign_side(self, sc_nbt_get(self->from, "BackText", SC_NBT_COMPOUND), "back_text");
    copy_number(self, "IsWaxed", "is_waxed", SC_NBT_BYTE);
}

// For each kind of block entity: how it is carried over, if it has anything that a block of Java's
// acts on; and the fields that cannot be, which are losses unless they are empty.
static const struct {
    const char *id;
    void (*carry)(const carrier *self);
    const char *lost;
} kinds[] = {
    {"Banner", carry_banner, "Patterns Type"},
    {"Barrel", carry_items, "LootTable"},
    {"Beacon", NULL, "primary"},
    {"Bed", carry_bed, ""},
    {"Beehive", NULL, "Occupants"},
    {"Bell", NULL, "Ringing"},
    {"BlastFurnace", carry_furnace, ""},
    {"BrewingStand", NULL, "Items FuelAmount"},
    {"BrushableBlock", NULL, "LootTable item"},
    {"CalibratedSculkSensor", NULL, ""},
    {"Campfire", NULL, "Item1 Item2 Item3 Item4"},
    {"Cauldron", NULL, "CustomColor"},
    {"Chest", carry_chest, "LootTable"},
    {"ChiseledBookshelf", carry_items, "LastInteractedSlot"},
    {"CommandBlock", NULL, "Command"},
    {"Comparator", carry_comparator, ""},
    {"Conduit", NULL, ""},
    {"CopperGolemStatue", carry_statue, ""},
    {"Crafter", carry_crafter, "LootTable"},
    {"CreakingHeart", NULL, ""},
    {"DaylightDetector", NULL, ""},
    {"DecoratedPot", carry_pot, "LootTable sherds"},
    {"Dispenser", carry_items, "LootTable"},
    {"Dropper", carry_items, "LootTable"},
    {"EnchantTable", NULL, ""},
    {"EndPortal", NULL, ""},
    {"EnderChest", NULL, ""},
    {"FlowerPot", carry_flower_pot, ""},
    {"Furnace", carry_furnace, ""},
    {"HangingSign", carry_sign, ""},
    {"Hopper", carry_hopper, "LootTable"},
    {"Jukebox", carry_jukebox, ""},
    {"Lectern", carry_lectern, ""},
    {"Lodestone", NULL, ""},
    {"Music", carry_note, ""},
    {"PistonArm", carry_piston, ""},
    {"SculkCatalyst", NULL, ""},
    {"SculkSensor", NULL, ""},
    {"SculkShrieker", NULL, ""},
    {"Shelf", carry_items, ""},
    {"ShulkerBox", carry_shulker_box, "LootTable"},
    {"Sign", carry_sign, ""},
    {"Skull", carry_skull, ""},
    {"Smoker", carry_furnace, ""},
    {"SporeBlossom", NULL, ""},
    // Most files have the block that saved them.
    {"StructureBlock", NULL, ""},
};

static bool is_empty(const sc_nbt *tag) {
    if (!tag)
        return true;
    if (tag->type == SC_NBT_STRING)
        return *tag->text == '\0';
    return sc_nbt_is_number(tag) ? tag->integer == 0 : tag->count == 0;
}

static void lose_fields(const carrier *self, const char *lost) {
    g_auto(GStrv) keys = g_strsplit(lost, " ", -1);
    for (char **key = keys; *key; key++)
        if (!is_empty(sc_nbt_child(self->from, *key)))
            lose_field(self, *key);
}

void sc_carry_block_entity(sc_build *build, sc_java_states *states, sc_build_block *block,
                           const char *name, const sc_nbt *data) {
    const char *id = sc_nbt_text(data, "id", "");
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(kinds) && strcmp(kinds[kind].id, id) != 0)
        kind++;
    if (kind == G_N_ELEMENTS(kinds)) {
        sc_build_add_loss(build, block->pos, "Bedrock's %s block entity", id);
        return;
    }
    carrier self = {build, states, block, name, data, sc_nbt_new(&build->arena, SC_NBT_COMPOUND)};
    lose_fields(&self, kinds[kind].lost);
    if (kinds[kind].carry)
        kinds[kind].carry(&self);
    if (self.to->count && sc_state_has(block->state, SC_HAS_BLOCK_ENTITY))
        block->data = self.to;
}
