// The upgrade of villagers, zombie villagers and wandering traders.
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"

enum { CAREERS = 4, LEVELS = 5 };

// Before 1.14 a profession was a number, and had careers that were numbered from 1. Any other
// career counts as the first.
static const char *profession_name(int64_t profession, int64_t career) {
    static const char *const careers[][CAREERS] = {
        {"farmer", "fisherman", "shepherd", "fletcher"}, {"librarian", "cartographer"}, {"cleric"},
        {"armorer", "weaponsmith", "toolsmith"},         {"butcher", "leatherworker"},  {"nitwit"},
    };
    if (profession < 0 || profession >= (int64_t)G_N_ELEMENTS(careers))
        return "none";
    const char *name = career >= 1 && career <= CAREERS ? careers[profession][career - 1] : NULL;
    return name ? name : careers[profession][0];
}

static void make_villager_data(sc_upgrade *upgrade, sc_nbt *villager) {
    const char *profession = profession_name(sc_nbt_integer(villager, "Profession", 0),
                                             sc_nbt_integer(villager, "Career", 0));
    sc_nbt *data =
        sc_put_key(villager, "VillagerData", sc_constant_tag(upgrade, "{type:'minecraft:plains'}"));
    sc_put_key(data, "profession", sc_nbt_new_id(upgrade->arena, profession));
    sc_put_integer(upgrade, data, "level", SC_NBT_INT, sc_nbt_integer(villager, "CareerLevel", 1));
    sc_take_key(villager, "Profession");
    sc_take_key(villager, "Career");
    sc_take_key(villager, "CareerLevel");
}

static int64_t level_of(const sc_nbt *villager) {
    return sc_nbt_integer(sc_nbt_child(villager, "VillagerData"), "level", 1);
}

// A villager gains two offers with each level.
static void set_level_by_offers(sc_upgrade *upgrade, sc_nbt *villager) {
    const sc_nbt *offers = sc_nbt_get(sc_nbt_child(villager, "Offers"), "Recipes", SC_NBT_LIST);
    int64_t level = level_of(villager), earned = offers ? MIN(offers->count / 2, LEVELS) : 0;
    if ((level == 0 || level == 1) && earned > 1)
        sc_put_integer(upgrade, sc_ensure_key(upgrade, villager, "VillagerData", SC_NBT_COMPOUND),
                       "level", SC_NBT_INT, earned);
}

// These are the thresholds of 1.14.1, and not today's.
static void set_experience_by_level(sc_upgrade *upgrade, sc_nbt *villager) {
    static const int32_t least_experience[LEVELS] = {0, 10, 50, 100, 150};
    int64_t level = level_of(villager);
    if (!sc_nbt_is_number(sc_nbt_child(villager, "Xp")))
        sc_put_integer(upgrade, villager, "Xp", SC_NBT_INT,
                       least_experience[CLAMP(level, 1, LEVELS) - 1]);
}

static bool is_about_golem(const sc_nbt *gossip) {
    return g_str_equal(sc_nbt_text(gossip, "Type", ""), "golem");
}

static void forget_golem_gossip(sc_upgrade *upgrade, sc_nbt *gossips) {
    sc_remove_elements(gossips, is_about_golem);
}

// A memory gained room for the time at which it expires.
static void wrap_memory(sc_upgrade *upgrade, sc_nbt *memory) {
    sc_wrap_value(upgrade, memory, "value");
}

static void drop_empty_price(sc_upgrade *upgrade, sc_nbt *offer) {
    if (sc_is_empty_stack(sc_nbt_child(offer, "buyB")))
        sc_take_key(offer, "buyB");
}

static const sc_upgrade_step steps[] = {
    SC_STEP(1918, "*villager", make_villager_data),
    SC_STEP(1955, "villager", set_level_by_offers),
    SC_STEP(1955, "*villager", set_experience_by_level),
    SC_STEP_AT(1963, "villager", "Gossips", SC_NBT_LIST, forget_golem_gossip),
    SC_STEP_AT(2505, "villager", "Brain.memories.*", SC_NBT_END, wrap_memory),
    SC_STEP_AT(3828, "*villager wandering_trader", "Offers.Recipes.*", SC_NBT_COMPOUND,
               drop_empty_price),
};

const sc_upgrade_table sc_villager_upgrades = {.kind = SC_DATA_ENTITY, SC_STEPS(steps)};
