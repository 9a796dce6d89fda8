"""French."""

from .language import Language

FRENCH = Language(sure_abbreviations=["cf."], marks={mark: "\u00a0" + mark for mark in "?!:;"})
CANADIAN = FRENCH._replace(marks={":": "\u00a0:"})
