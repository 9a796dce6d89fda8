"""What a multilingual model is trained with."""

# A multilingual model takes its abbreviations and its sentence starters from these.
WESTERN_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt")

# None of these is a common word in another of those languages. Initials need no entry.
ABBREVIATIONS = (
    "Dr Prof St etc vs Jr Sr Mr Mrs Ms Inc Ltd Co "
    "Abs Nr Hr bzw ca usw vgl evtl ggf inkl sog Mio Mrd Chr "
    "Sra Srta Sres Sras Dra Ud Uds Vd Vds Dña pág núm EE UU Av "
    "MM av apr cf "
    "Sig sig Dott dott prof ecc pag "
    "dhr mevr dr drs mr enz bv bijv blz nr"
).split()
# German and many more write "3. Oktober".
ORDINALS = tuple(map(str, range(1, 32)))
# These follow such a number, and are stop words in some other language.
NOT_STARTERS = frozenset(["mai", "mal", "tag", "grad"])
