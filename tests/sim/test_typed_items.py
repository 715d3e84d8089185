"""Item stacks that are typed in commands."""

from support import query


def test_the_old_form_of_a_stack_is_not_read(play):
    play(
        'setblock 0 64 0 chest{Items:[{Slot:0b,id:"stone",Count:5b,tag:{Damage:3}}]}',
        query("data get block 0 64 0 Items[0].count", 1),
        query("execute unless data block 0 64 0 Items[0].components", 1),
    )
