"""Dutch."""

from .language import Language

DUTCH = Language(
    sure_abbreviations="bijv. blz. dhr. drs. mevr.".split(), clitics=frozenset("kmnrst")
)
