"""English."""

from .language import Language

# A fifth or more of any English text, and rare in the languages that share its alphabet.
COMMONEST_WORDS = frozenset(
    """the and of that it you with this they have has had are were be been not but from at by
    what which who when where why how there their them she his him your our my would could should
    can just about if or it's i'm don't that's you're can't didn't i'll yes yeah please thanks thank
    did does get got know think like one out up some any more very""".split()
)
MONTHS = frozenset(
    "January February March April May June July August September October November December".split()
)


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
_OPEN_ENDED = "a an the and or nor but to of for with from at than".split()
_SHORT_FORMS = "abbr ave blvd ca cf dia diam dist eg encl eq esq fig ie para pct ref refs sect viz"

ENGLISH = Language(
    short_forms={*SHORTENINGS.values(), *_SHORT_FORMS.split()},
    capital_pronoun="i",
    open_ended=_OPEN_ENDED,
    function_words=_OPEN_ENDED + "in on by as into my our your their its if".split(),
    reporting_verbs="""said says say asked asks replied replies answered cried shouted yelled called
    whispered muttered exclaimed added demanded wondered told screamed inquired""".split(),
    lead_ins="""note notes warning caution important tip hint update edit example subject re fwd ps
    reminder summary todo error notice attention remember question answer""".split(),
    greetings=("dear", "hi", "hello", "hey", "good morning", "good afternoon", "good evening"),
    sign_offs="""regards|kind regards|best regards|warm regards|best wishes|with best wishes
    |all the best|sincerely|yours sincerely|sincerely yours|yours faithfully|yours truly
    |respectfully|lots of love|with love""".replace("\n    ", "").split("|"),
    casual_sign_offs="""love|best|cheers|thanks|many thanks|thank you|take care|yours|warmly
    |talk soon""".replace("\n    ", "").split("|"),
    backchannels="yeah yes yep right okay ok sure oh ah wow mm hmm hm mhm uh huh um".split(),
    paragraph_openers={
        **dict.fromkeys("now finally second third fourth next today meanwhile anyway".split(), 1.5),
        **dict.fromkeys("so first let another over as in at of since look okay".split(), 0.7),
        **dict.fromkeys("it it's they they're he she he's she's them or because".split(), -1.0),
        **dict.fromkeys("that that's those not which his her their then".split(), -0.5),
    },
)
