"""Closed lists of English words and postal codes, for the rules."""

# No sentence ends on one of these.
OPEN_ENDED = frozenset("a an the and or nor but to of for with from at than".split())
INTERJECTIONS = frozenset("yes yeah yep no oh okay ok sorry hey wait look".split())
# A headline leaves these in lower case.
SMALL_WORDS = OPEN_ENDED | frozenset("as by if in into off on onto over per up upon via vs".split())

# A fifth or more of any English text, and rare in the languages that share its alphabet.
COMMONEST_WORDS = frozenset(
    """the and of that it you with this they have has had are were be been not but from at by
    what which who when where why how there their them she his him your our my would could should
    can just about if or it's i'm don't that's you're can't didn't i'll yes yeah please thanks thank
    did does get got know think like one out up some any more very""".split()
)
# The words of up to three letters with which sentences start.
SHORT_WORDS = frozenset(
    """a i an as at be by do dr go he hi if in is it me mr my no of oh ok on or so to up us we add
    all and any are ask bad big but buy bye can did don few for get god got had has her hey him his
    how its let may men mrs new nor not now off old one our out pay per put say see set she six ten
    the too try two use was who why wow yes yet you""".split()
)
MONTHS = frozenset(
    "January February March April May June July August September October November December".split()
)

US_STATES = frozenset(
    """al ak az ar ca co ct de fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm
    ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy dc pr gu vi""".split()
)
CANADIAN_PROVINCES = frozenset("ab bc mb nb nl ns nt nu on pe qc sk yt".split())
AUSTRALIAN_STATES = frozenset("act nsw nt qld sa tas vic wa".split())

# Words that writers shorten with a dot. None of the short forms is a common word itself.
SHORTENINGS = dict(
    pair.split(":")
    for pair in """approximately:approx including:incl included:incl excluding:excl especially:esp
    department:dept government:govt appointment:appt average:avg account:acct
    address:addr amount:amt assistant:asst association:assn attention:attn
    between:betw building:bldg chapter:ch continued:contd
    edition:edn equivalent:equiv established:estab estimated:est
    extension:ext following:foll frequently:freq hour:hr hours:hrs important:impt
    international:intl management:mgmt manager:mgr meeting:mtg message:msg minutes:mins
    miscellaneous:misc months:mos national:natl necessary:nec original:orig originally:orig
    ounces:oz package:pkg pages:pp particularly:partic payment:pmt people:ppl population:popn
    possible:poss possibly:poss pounds:lbs previous:prev previously:prev probably:prob
    quantity:qty question:qn received:recd required:reqd respectively:resp seconds:secs
    square:sq standard:std tablespoon:tbsp teaspoon:tsp telephone:tel university:univ
    usually:usu version:ver volume:vol week:wk weeks:wks weight:wt year:yr years:yrs""".split()
)
