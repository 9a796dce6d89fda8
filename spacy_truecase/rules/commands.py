"""A command keeps its case, as in `ls -l` and `pip install numpy`, and no mark parts it."""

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
_COMMA = -5.0  # its log-odds between two of them


def apply(text: Text, state: State) -> Stages:
    words, arguments = text.words, []
    if " -" not in text.edits.source and _SUBCOMMANDS.keys().isdisjoint(words):
        return
    commas = [label.mark == "," for label in text.scheme.labels]
    for i, following in enumerate(words[1:]):
        is_known = following in _SUBCOMMANDS.get(words[i], ()) and text.gaps[i + 1] == " "
        if is_known or following[0] == "-":
            state.no_mark_after.add(i)
            state.fixed[i] |= text.typed[i] == words[i]
        # Its arguments run up to the next word of grammar.
        for j in range(i + 1, min(i + 2 + _MAX_ARGUMENTS, len(words))) if is_known else ():
            if j > i + 1 and (text.gaps[j] not in (" ", "-") or text.scheme.is_starter(words[j])):
                break
            state.log_odds[j - 1, commas] += _COMMA
            arguments.append(j)
    yield MARKED
    state.proposed |= {i: words[i] for i in arguments}
