"""What simctl lacks of a way to act, and why. A cell that is listed here counts as unsupported."""

from typing import NamedTuple


class Gap(NamedTuple):
    subject: str
    way: str
    members: str  # whole names and #tags; empty for all that can act in that way
    reason: str


GAPS = [
    Gap("entity", "thinks", "", "Mobs have no AI yet."),
]
