"""The words that stay in lower case inside a name or a headline."""

SMALL_WORDS = frozenset(
    """a an the and or nor but to of for with from at than as by if in into off on onto over per up
    upon via vs""".split()
)
# These do so in a name of any language,
PARTICLES = frozenset(
    "van von der den ter zu de del della dei degli da das dos du des la y et sur bin ibn".split()
)
# and these in their own.
OWN_PARTICLES = {
    "fr": frozenset("à au aux en le les lès sous".split()),
    "pt": frozenset(["e", "do", "em"]),
    "es": frozenset(["e", "el", "las", "los"]),
    "it": frozenset("e di dal delle dello".split()),
    "de": frozenset("am an im und zum zur".split()),
    "nl": frozenset("aan en het op ten".split()),
}
