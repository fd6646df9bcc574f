"""Parses mksh's language: quoting, lists, pipes, redirects, expansions and compound commands."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache

from ..commands.escapes import in_dollar_quotes

_MAX_DEPTH = 30
_LONGEST_KEPT = 2000
_BLANK = re.compile(r"(?:[ \t]|\\\n|#[^\n]*)*")
_STARTS_A_BLANK = (" ", "\t", "\\", "#")
_REDIRECT = re.compile(r"(\d?)(>>|>&|>\||>|<<-|<<|<&|<)|(&>>?)")
_NAME = r"[A-Za-z_]\w*"
_VARIABLE = re.compile(rf"\$({_NAME}|[?$#@*!\d])", re.ASCII)
_BRACED = re.compile(rf"(#(?=[\w@*]))?({_NAME}|\d+|[?$#@*!])(:?[-=+?]|##?|%%?|//?|:|)", re.ASCII)
_FUNCTION = re.compile(rf"({_NAME})[ \t]*\([ \t]*\)", re.ASCII)
_DOLLAR_QUOTES = re.compile(r"\$'((?:\\.|[^'\\])*)'", re.DOTALL)
_CLOSING = ("then", "elif", "else", "fi", "do", "done", "esac", "}")
_KEYWORD = re.compile(rf"({'|'.join(_CLOSING)}|if|for|in|while|until|case|[{{!])(?=[\s;&|()<>]|$)")
_WORD_END = " \t\n;&|<>()"


class ShellSyntaxError(Exception):
    pass


@dataclass
class Parameter:
    """`$name`, or `${name OPERATOR word}`. The operator of `${#name}` is "length"."""

    name: str
    operator: str = ""
    word: "Word" = field(default_factory=list)


@dataclass
class Arithmetic:
    word: "Word"


@dataclass
class Part:
    """A piece of a word: plain text, something to expand, or a command to substitute."""

    value: "str | Parameter | Arithmetic | Script"
    quoted: bool


Word = list[Part]


@dataclass
class Redirect:
    descriptor: int
    operator: str
    target: Word  # the text of a here-document


@dataclass
class Simple:
    words: list[Word]


@dataclass
class Group:
    body: "Script"
    is_subshell: bool


@dataclass
class If:
    branches: list[tuple["Script | None", "Script"]]  # (condition, body), in order


@dataclass
class For:
    name: str
    words: list[Word]
    body: "Script"


@dataclass
class While:
    condition: "Script"
    body: "Script"
    is_until: bool


@dataclass
class Case:
    word: Word
    branches: list[tuple[list[Word], "Script"]]


@dataclass
class Function:
    name: str
    body: "Command"


Compound = Group | If | For | While | Case | Function


@dataclass
class Command:
    body: Simple | Compound
    redirects: list[Redirect] = field(default_factory=list)


@dataclass
class Pipeline:
    commands: list[Command]
    negated: bool = False
    joined_by: str = ""  # "&&" or "||" after the pipeline before it
    in_background: bool = False


Script = list[Pipeline]


def parse(text: str, depth: int = 0) -> Script:
    return [pipeline for line in parse_lines(text, depth) for pipeline in line]


def parse_lines(text: str, depth: int = 0) -> Iterator[Script]:
    """One line at a time, as mksh runs each before it reads the next."""
    if len(text) <= _LONGEST_KEPT:
        with suppress(ShellSyntaxError):  # the lines before the error are still to run
            return iter(_parsed(text, depth))
    return _lines(text, depth)


@lru_cache(maxsize=128)
def _parsed(text: str, depth: int) -> list[Script]:
    return list(_lines(text, depth))


def _lines(text: str, depth: int) -> Iterator[Script]:
    parser = _Parser(text, depth)
    while parser.at < len(text):
        line = parser.script(one_line=True)
        if not parser.take("\n") and parser.at < len(text):
            raise parser.unexpected()
        if parser.documents:
            raise ShellSyntaxError("here document unclosed")
        yield line


@cache
def _plain_run(ends: str, quoted: bool) -> re.Pattern[str]:
    """Characters with no meaning. Those that an expansion looks for stay parts of their own."""
    looked_for = ("" if quoted else "{},~") + ("/" if "}" in ends else "")
    special = re.escape(f"{ends}{looked_for}$`\\\"'")
    return re.compile(f"[^/{special}][^{special}]*")


class _Parser:
    def __init__(self, text: str, depth: int) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self.documents: list[Redirect] = []  # whose text starts on the next line

    def unexpected(self) -> ShellSyntaxError:
        rest = self.text[self.at :].split()
        return ShellSyntaxError(f"unexpected '{rest[0]}'" if rest else "unexpected EOF")

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _sees(self, *operators: str) -> bool:
        self._skip_blanks()
        return self.text.startswith(operators, self.at)

    def _skip_blanks(self) -> None:
        if self.text.startswith(_STARTS_A_BLANK, self.at):
            self._match(_BLANK)

    def take(self, *operators: str) -> str:
        if not self._sees(*operators):
            return ""
        operator = next(filter(self._sees, operators))
        self.at += len(operator)
        while operator == "\n" and self.documents:
            self._read_document(self.documents.pop(0))
        return operator

    def _require(self, operator: str) -> None:
        if not self.take(operator):
            raise self.unexpected()

    def _skip_newlines(self) -> None:
        while self.take("\n"):
            pass

    def _keyword(self) -> str:
        self._skip_blanks()
        found = _KEYWORD.match(self.text, self.at)
        return found[1] if found else ""

    def _take_keyword(self, keyword: str, *, required: bool = False) -> bool:
        if self._keyword() == keyword:
            return bool(self.take(keyword))
        if required:
            raise self.unexpected()
        return False

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise ShellSyntaxError("nested too deeply")

    def script(self, *, one_line: bool = False) -> Script:
        self._descend()
        script: Script = []
        while True:
            if not one_line:
                self._skip_newlines()
            closes = self._keyword() in _CLOSING or self._sees(")", ";;", "\n")
            if closes or self.at == len(self.text):
                break
            chain = self._chain()
            if self.take("&"):
                script.append(Pipeline([Command(Group(chain, True))], in_background=True))
                continue
            script += chain
            if self._sees(";;") or not (self.take(";") or self._sees("\n")):
                break
        self.depth -= 1
        return script

    def _chain(self) -> Script:
        """Pipelines that `&&` and `||` join."""
        chain: Script = []
        joint = ""
        while joint or not chain:
            self._skip_newlines()
            negated = self._take_keyword("!")
            commands = [self._command()]
            while not self._sees("||") and self.take("|"):
                self._skip_newlines()
                commands.append(self._command())
            chain.append(Pipeline(commands, negated, joint))
            joint = self.take("||", "&&")
        return chain

    def _command(self) -> Command:
        simple = Simple([])
        command = Command(self._compound() or simple)
        while True:
            if redirects := self._redirects():
                command.redirects += redirects
            elif command.body is simple and (word := self._word()):
                simple.words.append(word)
            elif command.body is not simple or simple.words or command.redirects:
                return command
            else:
                raise self.unexpected()

    def _compound(self) -> Compound | None:
        if self.take("("):
            body = self.script()
            self._require(")")
            return Group(body, is_subshell=True)
        if keyword := self._keyword():
            return self._opened_by(keyword)
        if found := self._match(_FUNCTION):
            self._skip_newlines()
            return Function(found[1], self._command())
        return None

    def _opened_by(self, keyword: str) -> Compound:
        if keyword not in ("{", "if", "for", "case", "while", "until"):
            raise self.unexpected()
        self.take(keyword)
        if keyword == "{":
            return Group(self._until("}"), is_subshell=False)
        if keyword == "if":
            return self._if()
        if keyword == "for":
            return self._for()
        if keyword == "case":
            return self._case()
        return While(self._until("do"), self._until("done"), keyword == "until")

    def _if(self) -> If:
        branches: list[tuple[Script | None, Script]] = []
        while not branches or self._take_keyword("elif"):
            branches.append((self._until("then"), self.script()))
        if self._take_keyword("else"):
            branches.append((None, self.script()))
        self._take_keyword("fi", required=True)
        return If(branches)

    def _for(self) -> For:
        name, words = _plain(self._word()), [[Part(Parameter("@"), True)]]
        if self._take_keyword("in"):
            words = list(iter(self._word, []))
        self.take(";")
        self._skip_newlines()
        self._take_keyword("do", required=True)
        return For(name, words, self._until("done"))

    def _case(self) -> Case:
        case = Case(self._word(), [])
        self._skip_newlines()
        self._take_keyword("in", required=True)
        self._skip_newlines()
        while self._keyword() != "esac":
            self.take("(")
            patterns = [self._word()]
            while self.take("|"):
                patterns.append(self._word())
            self._require(")")
            case.branches.append((patterns, self.script()))
            if not self.take(";;"):
                break
            self._skip_newlines()
        self._take_keyword("esac", required=True)
        return case

    def _until(self, keyword: str) -> Script:
        script = self.script()
        self._take_keyword(keyword, required=True)
        return script

    def _redirects(self) -> list[Redirect]:
        self._skip_blanks()
        if not (found := self._match(_REDIRECT)):
            return []
        if not (target := self._word()):
            raise self.unexpected()
        if found[3]:
            return [Redirect(1, found[3][1:], target), Redirect(2, ">&", [Part("1", True)])]
        descriptor = int(found[1] or not found[2].startswith("<"))
        redirect = Redirect(descriptor, found[2].removesuffix("|"), target)
        if found[2].startswith("<<"):
            self.documents.append(redirect)
        return [redirect]

    def _read_document(self, redirect: Redirect) -> None:
        tabs = r"\t*" if redirect.operator == "<<-" else ""
        last_line = re.compile(rf"^{tabs}{re.escape(_plain(redirect.target))}$\n?", re.MULTILINE)
        if not (end := last_line.search(self.text, self.at)):
            raise ShellSyntaxError("here document unclosed")
        text = re.sub(f"(?m)^{tabs}", "", self.text[self.at : end.start()])
        self.at = end.end()
        if any(part.quoted for part in redirect.target):
            redirect.target = [Part(text, True)]
        else:
            redirect.target = _Parser(text, self.depth)._parts("", quoted=True)

    def _word(self) -> Word:
        self._skip_blanks()
        return self._parts(_WORD_END, quoted=False)

    def _parts(self, ends: str, *, quoted: bool) -> Word:
        """Reads up to one of the characters in `ends`, or to the end of the text."""
        word: Word = []
        plain = _plain_run(ends, quoted)
        while self.at < len(self.text) and self.text[self.at] not in ends:
            if run := self._match(plain):
                word.append(Part(run[0], quoted))
                continue
            if variable := self._match(_VARIABLE):
                word.append(Part(Parameter(variable[1]), quoted))
                continue
            if not quoted and (found := self._match(_DOLLAR_QUOTES)):
                word.append(Part(in_dollar_quotes(found[1]), True))
                continue
            char = self.text[self.at]
            self.at += 1
            following = self.text[self.at : self.at + 1]
            if char == '"' and ends:  # in a here-document it is plain
                word += self._parts('"', quoted=True) or [Part("", True)]
                self._through('"')
            elif char == "'" and not quoted:
                word.append(Part(self._through("'"), True))
            elif char == "`":
                inside = re.sub(r"\\([$\\])", r"\1", self._through("`"))
                word.append(Part(parse(inside, self.depth), quoted))
            elif char == "$" and following in ("(", "{"):
                word.append(Part(self._expansion(quoted), quoted))
            elif char == "\\" and following and (not quoted or following in f"$`\\\n{ends}"):
                self.at += 1
                word += [] if following == "\n" else [Part(following, True)]
            else:
                word.append(Part(char, quoted))
        return word

    def _expansion(self, quoted: bool) -> Parameter | Arithmetic | Script:
        if self.text.startswith("((", self.at):
            return self._arithmetic()
        if self.take("("):
            script = self.script()
            self._require(")")
            return script
        self.at += 1
        self._descend()
        found = self._match(_BRACED)
        is_pattern = bool(found and found[3].startswith(("#", "%", "/")))
        word = self._parts("}", quoted=quoted and not is_pattern)
        self._through("}")
        self.depth -= 1
        if not found or (word and (found[1] or not found[3])):
            return Parameter(found[0] + _plain(word) if found else _plain(word), "bad")
        return Parameter(found[2], "length" if found[1] else found[3], word)

    def _arithmetic(self) -> Arithmetic:
        start, open_brackets = self.at, 0
        for end in range(start, len(self.text)):
            open_brackets += {"(": 1, ")": -1}.get(self.text[end], 0)
            if not open_brackets:
                self.at = end + 1
                inside = _Parser(self.text[start + 1 : end], self.depth)
                inside._descend()
                return Arithmetic(inside._parts("", quoted=True))
        raise ShellSyntaxError("unmatched '(('")

    def _through(self, quote: str) -> str:
        start, end = self.at, self.text.find(quote, self.at)
        if end < 0:
            raise ShellSyntaxError("no closing quote")
        self.at = end + 1
        return self.text[start:end]


def _plain(word: Word) -> str:
    return "".join(part.value for part in word if isinstance(part.value, str))
