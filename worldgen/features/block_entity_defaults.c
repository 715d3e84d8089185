#include "worldgen/features/block_entity_defaults.h"

#include "sim/data/game/feature_changes.h"
#include "sim/data/identifier.h"
#include "sim/data/snbt.h"

#define CONTAINER "Items:[]"
#define FURNACE                                                                                    \
    "Items:[],RecipesUsed:{},cooking_time_spent:0s,cooking_total_time:0s,lit_time_remaining:0s,"   \
    "lit_total_time:0s"
#define FURNACE_WITH_SPEED                                                                         \
    "Items:[],RecipesUsed:{},cooking_time_spent:0,cooking_total_time:0,lit_time_remaining:0,"      \
    "lit_total_time:0,speed_multiplier:1f"
#define LISTENER "listener:{event_delay:0,selector:{tick:-1L}}"
#define SIGN_TEXT "{color:'black',has_glowing_text:0b,messages:['','','','']}"

// Each type's fields in SNBT: those that it is saved with unless it was given others, and those
// that it is saved without while they have their default values.
typedef struct {
    const char *id, *added, *dropped;
} saved_form;

static const saved_form FORMS[] = {
    {"banner", .added = "{}", .dropped = "{patterns:[]}"},
    {"barrel", .added = "{" CONTAINER "}"},
    {"bed", .added = "{}"},
    {"beehive", .added = "{bees:[]}"},
    {"blast_furnace", .added = "{" FURNACE "}"},
    {"brewing_stand", .added = "{Items:[],BrewTime:0s,Fuel:0b}"},
    {"brushable_block", .added = "{}"},
    {"campfire", .added = "{Items:[],CookingTimes:[I;0,0,0,0],CookingTotalTimes:[I;0,0,0,0]}"},
    {"chest", .added = "{" CONTAINER "}"},
    {"decorated_pot", .added = "{}"},
    {"dispenser", .added = "{" CONTAINER "}"},
    {"ender_chest", .added = "{}"},
    {"hopper", .added = "{" CONTAINER ",TransferCooldown:-1}"},
    {"mob_spawner",
     .added = "{Delay:20s,MinSpawnDelay:200s,MaxSpawnDelay:800s,SpawnCount:4s,SpawnRange:4s,"
              "MaxNearbyEntities:6s,RequiredPlayerRange:16s,SpawnPotentials:[]}"},
    {"potent_sulfur", .added = "{countdown:-1}"},
    {"sculk_catalyst", .added = "{cursors:[]}"},
    {"sculk_sensor", .added = "{last_vibration_frequency:0," LISTENER "}"},
    {"sculk_shrieker", .added = "{warning_level:0," LISTENER "}"},
    {"skull", .added = "{}"},
    {"trial_spawner", .added = "{}"},
    {"vault", .added = "{config:{},server_data:{},shared_data:{}}",
     .dropped = "{config:{loot_table:'minecraft:chests/trial_chambers/reward'}}"},
    // Unverified: no capture holds a generated block entity of the types from here on.
    {"bell", .added = "{}"},
    {"comparator", .added = "{OutputSignal:0}"},
    {"copper_golem_statue", .added = "{}"},
    {"creaking_heart", .added = "{}"},
    {"end_gateway", .added = "{Age:0L}"},
    {"end_portal", .added = "{}"},
    {"furnace", .added = "{" FURNACE "}"},
    {"lectern", .added = "{}"},
    {"sign", .added = "{is_waxed:0b,front_text:" SIGN_TEXT ",back_text:" SIGN_TEXT "}"},
    {"smoker", .added = "{" FURNACE "}"},
    {"trapped_chest", .added = "{" CONTAINER "}"},
};

// These replace the forms above under SC_SAVED_COOKING_SPEED.
//
// Unverified: no capture holds a block entity of such a version.
static const saved_form FORMS_WITH_SPEED[] = {
    {"blast_furnace", .added = "{" FURNACE_WITH_SPEED "}"},
    {"brewing_stand",
     .added = "{Items:[],BrewTime:0,total_brew_time:400,Fuel:0,total_fuel:20,speed_multiplier:1f}"},
    {"furnace", .added = "{" FURNACE_WITH_SPEED "}"},
    {"smoker", .added = "{" FURNACE_WITH_SPEED "}"},
};

static const saved_form *find_form(const saved_form *forms, size_t count, const char *id) {
    for (size_t i = 0; i < count; i++)
        if (sc_names_vanilla(id, forms[i].id))
            return &forms[i];
    return NULL;
}

bool sc_knows_saved_form(const char *id) {
    return find_form(FORMS, G_N_ELEMENTS(FORMS), id) != NULL;
}

static const sc_nbt *fields_of(sc_arena *arena, const char *snbt) {
    return snbt ? sc_snbt_read(arena, &snbt, &(sc_error){0}) : NULL;
}

static void drop_fields(sc_nbt *compound, const sc_nbt *defaults) {
    SC_NBT_EACH (field, defaults) {
        sc_nbt *own = sc_nbt_get_to_edit(compound, field->name, field->type);
        if (own && own->type == SC_NBT_COMPOUND)
            drop_fields(own, field);
        else if (sc_nbt_equal(own, field))
            sc_nbt_remove(compound, own);
    }
}

// A template may have the narrower numbers of an older version where the form has ints.
static void widen_to_ints(sc_arena *arena, sc_nbt *compound, const sc_nbt *defaults) {
    SC_NBT_EACH (field, defaults) {
        const sc_nbt *own = sc_nbt_child(compound, field->name);
        if (field->type == SC_NBT_INT && own &&
            (own->type == SC_NBT_BYTE || own->type == SC_NBT_SHORT))
            sc_nbt_set(
                compound, own->name,
                sc_nbt_new_integer(arena, SC_NBT_INT, sc_nbt_integer(compound, own->name, 0)));
    }
}

// A line that is nothing but text is saved as a string. All the elements of a list have one type,
// so this leaves the lines alone unless each of them is that plain.
static void shorten_lines(sc_arena *arena, sc_nbt *text, const char *key) {
    const sc_nbt *lines = sc_nbt_get(text, key, SC_NBT_LIST);
    sc_nbt *plain = sc_nbt_new(arena, SC_NBT_LIST);
    SC_NBT_EACH (line, lines)
        if (sc_nbt_get(line, "text", SC_NBT_STRING) && line->count == 1)
            sc_nbt_append(plain, sc_nbt_new_text(arena, line->first->text));
    if (lines && plain->count == lines->count)
        sc_nbt_set(text, key, plain);
}

// The lines that the chat filter lets through are saved only if they differ from the others.
static void shorten_sign_text(sc_arena *arena, sc_nbt *text) {
    shorten_lines(arena, text, "messages");
    shorten_lines(arena, text, "filtered_messages");
    const sc_nbt *filtered = sc_nbt_child(text, "filtered_messages");
    if (filtered && sc_nbt_equal(filtered, sc_nbt_child(text, "messages")))
        sc_nbt_remove(text, filtered);
}

void sc_complete_block_entity(const sc_game *game, sc_arena *arena, sc_nbt *entity) {
    static const char *const sign_sides[] = {"front_text", "back_text"};
    if (!sc_nbt_child(entity, "components"))
        sc_nbt_set(entity, "components", sc_nbt_new(arena, SC_NBT_COMPOUND));
    const char *id = sc_nbt_text(entity, "id", "");
    const saved_form *newer = sc_game_has(game, SC_SAVED_COOKING_SPEED)
                                  ? find_form(FORMS_WITH_SPEED, G_N_ELEMENTS(FORMS_WITH_SPEED), id)
                                  : NULL;
    const saved_form *form = newer ? newer : find_form(FORMS, G_N_ELEMENTS(FORMS), id);
    if (!form)
        return;
    sc_arena scratch = {0};
    if (newer)
        widen_to_ints(arena, entity, fields_of(&scratch, newer->added));
    drop_fields(entity, fields_of(&scratch, form->dropped));
    SC_NBT_EACH (field, fields_of(&scratch, form->added))
        if (!sc_nbt_child(entity, field->name))
            sc_nbt_set(entity, sc_arena_text(arena, field->name), sc_nbt_copy(arena, field));
    sc_arena_free(&scratch);
    // A container has no items until its loot table has been rolled.
    if (sc_nbt_child(entity, "LootTable"))
        sc_nbt_remove(entity, sc_nbt_child(entity, "Items"));
    for (size_t i = 0; i < G_N_ELEMENTS(sign_sides); i++)
        if (sc_nbt_get(entity, sign_sides[i], SC_NBT_COMPOUND))
            shorten_sign_text(arena, sc_nbt_child_to_edit(entity, sign_sides[i]));
}
