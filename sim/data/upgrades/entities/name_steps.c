// The custom names of entities and block entities, which became text components in 1.13, and the
// locks that ask for an item with such a name.
//
// Unverified: no capture holds these before and after an upgrade.
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"
#include "sim/data/upgrades/texts.h"

#define COMMAND_BLOCKS "command_block commandblock_minecart"

static void make_name_text(sc_upgrade *upgrade, sc_nbt *holder) {
    sc_nbt *name = sc_take_typed(holder, "CustomName", SC_NBT_STRING);
    if (name && *name->text)
        sc_plain_text_to_json(upgrade, sc_put_key(holder, "CustomName", name));
}

// Command blocks followed a few snapshots later.
static void make_other_name_text(sc_upgrade *upgrade, sc_nbt *holder) {
    if (!sc_id_is_among(sc_nbt_text(holder, "id", NULL), COMMAND_BLOCKS))
        make_name_text(upgrade, holder);
}

static void make_lock_predicate(sc_upgrade *upgrade, sc_nbt *container) {
    sc_password_to_lock(upgrade, container, "Lock", "lock");
}

static void drop_empty_lock(sc_upgrade *upgrade, sc_nbt *container) {
    sc_drop_empty_lock(upgrade, container, "lock");
}

static const sc_upgrade_step of_entities[] = {
    SC_STEP(1458, NULL, make_other_name_text),
    SC_STEP(1488, COMMAND_BLOCKS, make_name_text),
};

static const sc_upgrade_step of_block_entities[] = {
    SC_STEP(1458, NULL, make_other_name_text),
    SC_STEP(1488, COMMAND_BLOCKS, make_name_text),
    SC_STEP(4068, NULL, make_lock_predicate),
    SC_STEP(4176, NULL, drop_empty_lock),
};

const sc_upgrade_table sc_entity_name_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(of_entities)};
const sc_upgrade_table sc_block_entity_name_upgrades = {.kind = SC_DATA_BLOCK_ENTITY,
                                                        SC_STEPS(of_block_entities)};
