"""Portuguese."""

from .language import Language

PORTUGUESE = Language(sure_abbreviations="Sr. Sra. Srta. Sras. Dr. Dra. pág.".split())
