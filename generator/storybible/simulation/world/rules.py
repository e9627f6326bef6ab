"""The constants of the energy tick. `DECAY_RATE` is only an initial value."""

from storybible.simulation.world.export import Relation

BELIEF_FLOW_RATE = 0.1

LINK_FACTORS: dict[Relation, float] = {
    "contradicts": 0.30,
    "supports": 0.20,
    "elaborates": 0.15,
    "subsumes": 0.10,
    "supersedes": 0.25,
}
MUTUAL_RELATIONS = ("contradicts", "supports")
SUPERSEDED_COST = 1.5
MAX_OUTFLOW_SHARE = 0.5

MIN_ENERGY = 0.01
FRESH_TICKS = 10
LASTING_TYPES = ("oath", "blood", "debt")
LASTING_DECAY_SHARE = 0.25

DECAY_RATE = 0.02
MIN_DECAY_RATE = 0.005
MAX_DECAY_RATE = 0.1
CONSERVATION_STEP = 0.05
CRITICALITY_STEP = 0.1
COLD_AVERAGE = 0.3
HOT_AVERAGE = 0.6
HOT_LEVEL = 0.7
RECENT_TICKS = 12
MAX_RECENT_FLIPS = 3

# How much a believer matters to the player, before distance is counted.
CONNECTIONS = {"player": 1.0, "companion": 0.8, "major": 0.6, "minor": 0.4, "background": 0.2}
DEFAULT_CONNECTION = CONNECTIONS["minor"]
ABOUT_SOMEONE_KNOWN = 0.5
ABOUT_STRANGERS = 0.1
CONTRADICTION_BONUS = 0.5
# (maximum ticks since the narrative was last active, factor)
RECENCY = ((10, 1.0), (50, 0.8), (100, 0.5))
MIN_RECENCY = 0.2
# (lowest weight, name), lightest first
WEIGHT_BANDS = ((0.0, "Dormant"), (0.2, "Relevant"), (0.5, "Active"), (0.8, "Critical"))

# Floating-point sums of small steps can fall just short of a threshold that they should reach.
ROUNDING_SLACK = 1e-9
