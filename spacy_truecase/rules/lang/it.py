"""Italian."""

from .language import Language

ITALIAN = Language(sure_abbreviations="dott. pag. sig.".split())
