"""German."""

from .language import Language

GERMAN = Language(
    sure_abbreviations="z. B.|d. h.|u. a.|bzw.|ca.|evtl.|ggf.|inkl.|sog.|Dr.|Nr.".split("|")
)
