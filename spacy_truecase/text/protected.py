"""Find what is not prose, and so keeps its case: addresses, paths, code and the like."""

import re

# The rest of an address, which leaves closing punctuation to the sentence.
_REST = r"""(?:[^\s<>"“”]*[^\s<>"“”.,;:!?…'’)\]}])?"""
_AFTER_HOST = rf"(?::\d{{2,5}}(?!\w))?(?:(?:/|[?#](?=\w{{1,64}}=)){_REST})?"
_LINK_TARGET = r"""\([^\s()]{1,500}(?: "[^"\n]{0,100}")?\)"""
_FOLDERS = "api|bin|dist|docs|etc|lib|opt|src|tests|tmp|usr|var|origin|upstream|refs|hotfix|bugfix"
# These look like files and hosts.
_NAMES = """node.js vue.js react.js next.js nuxt.js express.js angular.js ember.js backbone.js
three.js chart.js d3.js asp.net vb.net socket.io""".split()
# Repeats that can fail are bounded or possessive, which keeps the split linear in any text.
PROTECTED = "|".join(
    [
        # Addresses and handles
        rf"(?:[a-z][a-z0-9+]{{1,15}}://|www\.|mailto:){_REST}",
        rf"(?:localhost(?=[:/]\w)|\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?=[:/]\w)){_AFTER_HOST}",
        r"\w[\w.+-]{0,63}+@[\w-]++(?:\.[\w-]++)*+",
        r"(?<!\w)@\w++(?:[.@-]\w++)*+|(?<![\w/])[ru]/\w{3}\w*+",
        # Tags, variables and placeholders
        r"(?<!\w)[#$][^\W\d]\w*+(?:\.\w++)*+|\$\{\w{1,64}\}",
        r"(?<![\w%])%(?:\w{2,32}%|(?:\(\w{1,32}\)|\d\$)?[-+]?\d{0,2}(?:\.\d\d?)?l{0,2}[sdifux](?!\w))",
        r"<unk>|\[unk\]|\{\{[^{}\n]{1,200}\}\}|\{[\w.]{1,64}(?:[:!][^\s{}]{1,20})?\}",
        # Code. A lone dash that opens a line or follows a stop is a speaker's.
        r"(?<=[^\s.?!] )-[a-z]{1,4}(?![\w'’-])|(?<!\S)-[b-hj-np-tv-xz](?= )",
        r"(?<!\S)--[a-z][\w-]++(?:=[\w./-]*\w)?",
        r"\w{1,64}+(?:\.\w{1,64}+){0,8}\(\)|__\w{1,32}__(?!\w)(?:\.\w++)?",
        # Paths, and names that open with a dot
        r"(?<![^\s(\"“‘'])\.[a-z]\w++(?:[.-]\w++)*+(?!/)",
        rf"(?<![\w/.)\]])(?:(?:~|\.\.?)?/\.?|[a-z]:[\\/]|\\\\)\w{_REST}",
        r"\w[\w.-]{0,63}+(?:(?:/|\\(?!(?-i:N)))[\w.-]{1,64}){1,12}(?<=\w\w)\.[a-z]\w{0,4}(?!\w)",
        # Plain words between slashes are a list, unless the first is a usual folder or branch.
        r"(?![^\W\d_]{1,30}+(?:/[^\W\d_]{1,30}+){2,12}+(?![\w/]|[.-]\w))(?<!/)"
        r"\w[\w.-]{0,63}+(?:/\w{1,64}+(?:[.-]\w{1,64}+){0,8}){2,12}",
        rf"(?:{_FOLDERS})(?:/\w{{1,64}}+(?:[.-]\w{{1,64}}+){{0,8}}){{1,12}}",
        rf"\w[\w.-]{{0,63}}+(?:\\N[\w.-]{{1,64}}+)?\\(?!(?-i:N))\w{_REST}",
        # Hashes, serial numbers and UUIDs. Shorter ones, such as H1N1, are words.
        r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?!\w)|(?:0x|u\+)[0-9a-f]++(?!\w)",
        r"(?:[a-f]\d){3}(?!\w)",
        r"(?=[a-z0-9]{7})(?:[a-z]*+(?:\d++[a-z]++){2}|\d*+(?:[a-z]++\d++){2}"
        r"|(?=[a-f]*+\d)(?=\d*+[a-f])[0-9a-f]++(?!\w))[a-z0-9]*+(?![\w.]\w|\w)",
    ]
)
LINK = rf"!?\[[^\[\]\r\n]{{0,200}}\]{_LINK_TARGET}"  # of Markdown
# This is a host or a file only if `is_address` says so.
DOTTED = (
    r"(?P<stem>\w[\w-]{0,63}+(?:\.[\w-]{1,64}){0,5})\.(?P<ending>[^\W\d_]\w{0,23}+)(?!\w)"
    rf"(?P<path>{_AFTER_HOST})"
)
IDENTIFIER = r"[^\W_]++_++[^\W_]\w*+(?:\.\w++)*+"

DOUBLED = re.compile(r"(\w)\1\.(\w)\2", re.I)  # a Spanish plural, such as EE.UU.
_LAST_PART = re.compile(r"\w*$")
# The endings of hosts and files that could pass for words. Most are too short, or have no vowel.
_LONG_ENDINGS = frozenset(
    """info mobi aero asia coop arpa local online onion docx epub jpeg mpeg webp webm tiff heic
    aiff flac opus json jsonl yaml toml conf config java scala ipynb sqlite parquet pickle gradle
    cmake aspx xaml wasm woff plist proto cython swift properties""".split()
)
# The words of up to three letters with which sentences start.
_SHORT_WORDS = frozenset(
    """a i an as at be by do dr go he hi if in is it me mr my no of oh ok on or so to up us we add
    all and any are ask bad big but buy bye can did don few for get god got had has her hey him his
    how its let may men mrs new nor not now off old one our out pay per put say see set she six ten
    the too try two use was who why wow yes yet you""".split()
)
_VOWEL = re.compile("[aeiouy]")
# No sentence has one of these for its second word, while they often follow an address.
_AFTER_ADDRESS = re.compile(r" +(?:and|or|for|today|now|with)\b|\s*+$|[.;:)]", re.I)


def is_address(dotted: re.Match[str]) -> bool:
    """Tell youtu.be/a and main.c from U.S, Ph.D, 10.am and "shut.In the morning"."""
    stem, ending, path = dotted.group("stem", "ending", "path")
    last, ending = _LAST_PART.findall(stem)[0], ending.lower()
    if path or dotted[0].lower() in _NAMES:
        return bool(path)
    if DOUBLED.fullmatch(dotted[0]):
        return False
    if len(ending) <= 2 and (len(ending) + len(last) < 4 or stem.isdigit()):
        return False
    return not is_two_sentences(dotted) and (len(last) > 1 or not _is_word(ending))


def is_two_sentences(dotted: re.Match[str]) -> bool:
    """Say whether the dot may be a stop that lacks its space."""
    stem, ending = dotted["stem"], dotted["ending"].lower()
    if "." in stem or "_" in stem or len(stem) < 2 or not _is_word(ending):
        return False
    return not _AFTER_ADDRESS.match(dotted.string, dotted.end()) or len(ending) > 4


def _is_word(ending: str) -> bool:
    if len(ending) <= 3:
        return ending in _SHORT_WORDS
    return ending.isalpha() and ending not in _LONG_ENDINGS and bool(_VOWEL.search(ending))
