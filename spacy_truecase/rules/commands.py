"""The words after `pip install` or the like are likely its arguments, in lower case."""

from ..text.predictions import is_ordinary
from .state import MARKED, Stages, State, Text

_SUBCOMMANDS = {
    program: frozenset(verbs.split())
    for programs, verbs in {
        "pip pip3 pipx uv conda npm npx yarn pnpm gem cargo brew apt dnf yum": (
            "install uninstall add remove update upgrade run init build publish audit freeze sync"
        ),
        "git svn hg": (
            "add branch checkout clone commit config diff fetch init log merge pull push rebase "
            "reset revert stash status switch tag"
        ),
        "docker podman kubectl helm terraform systemctl": (
            "apply build compose create delete describe disable enable exec get init logs ps pull "
            "push restart run start status stop"
        ),
    }.items()
    for program in programs.split()
}
_MAX_ARGUMENTS = 6
_LOWER, _MARK = 4.5, -5.0  # log-odds


def apply(text: Text, state: State) -> Stages:
    words, arguments = text.words, []
    for i, word in enumerate(words[:-1]):
        if words[i + 1][0] == "-":  # a flag, which follows a program or an ordinary word
            state.no_mark_after.add(i)
            state.fixed[i] |= text.typed[i] == word and not is_ordinary(text.model, word)
        if words[i + 1] not in _SUBCOMMANDS.get(word, ()) or text.gaps[i + 1] != " ":
            continue
        state.fixed[i] |= text.typed[i] == word
        # Its arguments run up to the next word of grammar.
        for j in range(i + 1, min(i + 2 + _MAX_ARGUMENTS, len(words))):
            if j > i + 1 and (text.gaps[j] not in (" ", "-") or text.scheme.is_starter(words[j])):
                break
            state.vote_marks([_MARK * bool(label.mark) for label in text.scheme.labels], j - 1)
            arguments.append(j)
    yield MARKED
    for i in arguments:
        state.vote_form(i, words[i], _LOWER)
