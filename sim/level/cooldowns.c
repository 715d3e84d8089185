#include "sim/level/cooldowns.h"

#include "sim/data/identifier.h"
#include "sim/item/components.h"

static char *cooldown_group_of(const sc_entity *entity, sc_stack stack) {
    return sc_identifier(
        sc_nbt_text(sc_component(&entity->level->server->components, stack, "use_cooldown"),
                    "cooldown_group", sc_items[stack.item].name));
}

// Returns the index of a group's cooldown, or -1 if none is running.
static int find_cooldown(const sc_player *player, const char *group) {
    for (int i = 0; i < SC_MAX_COOLDOWNS; i++)
        if (player->cooldowns[i].ticks > 0 && strcmp(player->cooldowns[i].group, group) == 0)
            return i;
    return -1;
}

bool sc_is_on_cooldown(const sc_entity *entity, sc_stack stack) {
    g_autofree char *group = cooldown_group_of(entity, stack);
    return find_cooldown(entity->player, group) >= 0;
}

void sc_start_cooldown(sc_entity *entity, sc_stack stack, int32_t ticks) {
    sc_cooldown *all = entity->player->cooldowns;
    g_autofree char *group = cooldown_group_of(entity, stack);
    int index = find_cooldown(entity->player, group);
    for (int i = 0; i < SC_MAX_COOLDOWNS && index < 0; i++)
        if (all[i].ticks <= 0)
            index = i;
    if (index < 0 || strlen(group) >= SC_MAX_ID_BYTES) {
        sc_note_unsupported(entity->level, sc_pos_at(entity->pos),
                            "over %d cooldowns, or one with so long a name", SC_MAX_COOLDOWNS);
        return;
    }
    g_strlcpy(all[index].group, group, sizeof all[index].group);
    all[index].ticks = ticks;
}

void sc_tick_cooldowns(sc_player *player) {
    for (int i = 0; i < SC_MAX_COOLDOWNS; i++)
        player->cooldowns[i].ticks -= player->cooldowns[i].ticks > 0;
}
