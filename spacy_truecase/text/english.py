"""Some rules need these closed lists of English words and postal codes."""

# No sentence ends on one of these.
OPEN_ENDED = frozenset("a an the and or nor but to of for with from at than".split())
INTERJECTIONS = frozenset("yes yeah yep no oh okay ok sorry hey wait look".split())
# A headline leaves these in lower case.
SMALL_WORDS = OPEN_ENDED | frozenset("as by if in into off on onto over per up upon via vs".split())

US_STATES = frozenset(
    """al ak az ar ca co ct de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm
    ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy dc pr gu vi""".split()
)
CANADIAN_PROVINCES = frozenset("ab bc mb nb nl ns nt nu on pe qc sk yt".split())
AUSTRALIAN_STATES = frozenset("act nsw nt qld sa tas vic wa".split())
