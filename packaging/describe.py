"""Writes a program's man pages and shell completions from its --help, so that no option is described twice.

    describe.py PROGRAM FOLDER

FOLDER is laid out like /usr/share. The help is read as CLI11 prints it.
"""

import gzip
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Asking these for help would ask the program that they run.
PASS_THEIR_ARGUMENTS_ON = {"lazaretd sql"}

Entries = list[tuple[str, str]]  # each term with its meaning


@dataclass
class Command:
    name: str  # with its parents', as in "lazaret user add"
    summary: str
    usage: str
    sections: dict[str, Entries] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    children: list["Command"] = field(default_factory=list)

    @property
    def page(self) -> str:
        return self.name.replace(" ", "-")

    def family(self) -> Iterator["Command"]:
        yield self
        for child in self.children:
            yield from child.family()

    def options(self) -> Entries:
        return [
            (flag, meaning)
            for entries in self.sections.values()
            for term, meaning in entries
            if term.startswith("-")
            for flag in re.findall(r"--[\w-]+", term.split()[0])
        ]

    def subcommands(self) -> Entries:
        return [(child.name.split()[-1], child.summary) for child in self.children]


def ask(program: Path, *words: str) -> str:
    # Defaults are shown for any user, not for the one who builds.
    return subprocess.check_output([program, *words], env={"HOME": "~"}, text=True).strip()


def read_entries(lines: list[str], column: int) -> Entries:
    """A meaning starts in `column`: on its term's line, or below a term that is too long for that."""
    entries = []
    for first, *more in (entry.split("\n") for entry in re.split(r"\n(?=  \S)", "\n".join(lines))):
        end = len(first) if more and first[column - 2 : column] != "  " else column
        entries.append((first[:end].strip(), " ".join(" ".join([first[end:], *more]).split())))
    return entries


def read_command(program: Path, name: str, summary: str = "") -> Command:
    if name in PASS_THEIR_ARGUMENTS_ON:
        return Command(name, summary, f"{name} ...")
    text = ask(program, *name.split()[1:], "--help")
    opening, *blocks = re.split(r"\n\n+", text)
    summary, usage = opening.split("\nUsage: ")
    command = Command(name, " ".join(summary.split()), usage)
    column = len(re.findall(r"^  -h,--help +", text, re.MULTILINE)[0])
    for block in blocks:
        heading, *lines = block.split("\n")
        if not (heading.endswith(":") and lines and re.match(r"  ([-A-Z]|[a-z-]+  )", lines[0])):
            command.notes.append(block)
            continue
        entries = command.sections[heading[:-1]] = read_entries(lines, column)
        command.children += [
            read_command(program, f"{name} {term}", meaning)
            for term, meaning in entries
            if term[0].isalpha() and term.islower()
        ]
    return command


def roff(text: str) -> str:
    for plain, escaped in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("`", r"\(ga"), ("~", r"\(ti")):
        text = text.replace(plain, escaped)
    return re.sub(r"^\.", r"\\&.", text, flags=re.MULTILINE)


def man_page(command: Command, version: str) -> Iterator[str]:
    yield f'.TH {command.page.upper()} 1 "" "Lazaret {version}" "Lazaret manual"'
    yield f".SH NAME\n{command.page} \\- {roff(command.summary)}"
    yield f".SH SYNOPSIS\n{roff(command.usage)}"
    for heading, entries in command.sections.items():
        yield f".SH {roff(heading.upper())}"
        yield from (f".TP\n\\fB{roff(term)}\\fR\n{roff(meaning)}" for term, meaning in entries)
    if command.notes:
        yield ".SH NOTES"
        yield from (f".PP\n{roff(note)}" for note in command.notes)
    parent = command.name.split()[:-1]
    related = (["-".join(parent)] if parent else []) + [child.page for child in command.children]
    yield ".SH SEE ALSO\n.ad l\n.nh"
    yield ",\n".join(f"\\fB{roff(page)}\\fR(1)" for page in related)


def dispatch(root: Command, typed: str, action: Callable[[Command], str]) -> str:
    """For either shell: finds the command that the words in `typed` name, and runs its `action`."""
    names = "|".join(shlex.quote(command.name) for command in root.family())
    cases = "\n".join(f"  {shlex.quote(command.name)}) {action(command)} ;;" for command in root.family())
    return f"""  local command={root.name} word
  for word in "{typed}"; do
    case "$command $word" in {names}) command+=" $word" ;; esac
  done
  case $command in
{cases}
  esac"""


def bash_completion(root: Command) -> str:
    def terms(entries: Entries) -> str:
        return shlex.quote(" ".join(term for term, _ in entries))

    def offers(command: Command) -> str:
        return f"options={terms(command.options())} subcommands={terms(command.subcommands())}"

    return f"""_{root.name}() {{
  local options subcommands
{dispatch(root, "${COMP_WORDS[@]:1:COMP_CWORD-1}", offers)}
  [[ $2 == -* ]] || options=$subcommands
  mapfile -t COMPREPLY < <(compgen -W "$options" -- "$2")
}}
complete -o default -F _{root.name} {root.name}
"""


def zsh_completion(root: Command) -> str:
    def array(entries: Entries) -> str:
        return "(" + shlex.join(f"{term}:{meaning}" for term, meaning in entries) + ")"

    def offers(command: Command) -> str:
        return f"flags={array(command.options())} verbs={array(command.subcommands())}"

    return f"""#compdef {root.name}
local flags verbs
{dispatch(root, "${(@)words[2,CURRENT-1]}", offers)}
if [[ $PREFIX == -* ]]; then _describe option flags; else _describe command verbs || _files; fi
"""


def main(program: Path, folder: Path) -> None:
    root = read_command(program, program.name)
    version = ask(program, "--version").split()[-1]
    files = {
        f"bash-completion/completions/{root.name}": bash_completion(root).encode(),
        f"zsh/vendor-completions/_{root.name}": zsh_completion(root).encode(),
    }
    for command in root.family():
        page = "\n".join(man_page(command, version)) + "\n"
        files[f"man/man1/{command.page}.1.gz"] = gzip.compress(page.encode(), mtime=0)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
