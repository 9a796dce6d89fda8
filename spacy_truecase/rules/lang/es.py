"""Spanish."""

from .language import Language

SPANISH = Language(
    sure_abbreviations="Sr. Sra. Srta. Sras. Dr. Dra. Sres. Dña. núm. pág.".split(), inverts=True
)
