"""Finds English that gettext would never see, in source that no test may happen to run."""

import ast
import re

from jinja2 import Environment, nodes

from tests.words import shown

GETTEXT = {"_", "N_", "gettext", "ngettext", "pgettext", "marked_up", "nmarked_up", "Phrase"}
# These speak to the terminal or to a programmer.
NOT_FOR_PAGES = {"CannotStart", "Field", "RuntimeError", "TypeError", "ValueError", "compile"}
ERRORS = {"CannotStart", "Invalid", "NotFound", "NotNow", "StorageFailed"}
WORD = re.compile(r"[A-Za-z]{2}")
PROSE = re.compile(r"(^|\. )[A-Z][a-z]*,? [a-z{]|\b[a-z]{2,} [a-z]{2,}[.?!]$")
LABEL = re.compile(r"[A-Z][a-z]+[.!?]?$")
BRAND = re.compile(r"(World of )?Rulecraft")
# The body's classes, and a macro that gives a tag its attributes.
NOT_TEXT = re.compile(
    r"{% block kind %}.*?{% endblock %}|\bdata-[\w-]+=(?=\")|tabindex=\S+ aria-label="
)
JINJA = Environment(extensions=["jinja2.ext.i18n"])


def in_template(source):
    source = NOT_TEXT.sub("", source)
    markup, statement, is_marked = "", None, False
    for _, kind, value in JINJA.lex(source):
        if kind == "block_begin":
            statement = ""
        elif kind == "name" and statement == "":
            statement = value
            is_marked = value == "trans" or (is_marked and value != "endtrans")
        elif kind in ("variable_begin", "block_end"):
            markup, statement = markup + " ", None
        elif kind == "data" and not is_marked:
            markup += value
    found = [it for it in shown.texts(markup) if WORD.search(BRAND.sub("", it))]
    return [*found, *_in_expressions(JINJA.parse(source))]


def _in_expressions(node):
    if isinstance(node, nodes.Call) and getattr(node.node, "name", "") in GETTEXT:
        children = [it for it in node.iter_child_nodes() if not isinstance(it, nodes.Const)]
    else:
        children = node.iter_child_nodes()
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        text = BRAND.sub("", node.value).strip()
        if PROSE.search(text) or LABEL.match(text):
            yield node.value
    for child in children:
        yield from _in_expressions(child)


def in_script(source):
    code = re.sub(r"^\s*//.*|\s//\s.*", "", source, flags=re.MULTILINE)
    strings = [it[1:-1] for it in re.findall(r'"[^"\n]*"|`[^`]*`', code)]
    return [it for it in strings if PROSE.search(re.sub(r"\$\{", "{", it))]


def in_python(source):
    return [*_in_statements(ast.parse(source))]


def _called(node):
    if not isinstance(node, ast.Call):
        return None
    is_logged = isinstance(node.func, ast.Attribute) and re.fullmatch(
        r"log|.*logger", ast.unparse(node.func.value)
    )
    return "log" if is_logged else getattr(node.func, "id", None) or getattr(node.func, "attr", "")


def _in_statements(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.Assert) or _called(node) in {"log", *NOT_FOR_PAGES}:
        return
    children = [*ast.iter_child_nodes(node)]
    if _called(node) in GETTEXT:
        children = [it for it in children if not isinstance(it, ast.Constant)]
        yield from (ast.unparse(it) for it in node.args if isinstance(it, ast.JoinedStr))
    elif isinstance(node, ast.JoinedStr):
        text = "".join(it.value if isinstance(it, ast.Constant) else "{}" for it in node.values)
        children = [it for it in children if not isinstance(it, ast.Constant)]
        yield from [text] if PROSE.search(text) else []
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from [node.value] if PROSE.search(node.value) else []
    for child in children:
        yield from _in_statements(child)


def errors_without_a_code(source):
    for node in ast.walk(ast.parse(source)):
        if _called(node) in ERRORS | {"Phrase"}:
            code = node.args[0]
            is_literal = isinstance(code, ast.Constant | ast.JoinedStr)
            is_code = re.fullmatch(r"'[a-z][a-z0-9_]*'", ast.unparse(code))
            if len(node.args) < 2 or (is_literal and not is_code):
                yield ast.unparse(node)[:80]


def marked(source):
    """What a catalogue must hold. Babel misses some calls that stand inside another."""
    for node in ast.walk(ast.parse(source)):
        if _called(node) in GETTEXT - {"pgettext", "Phrase"} and node.args:
            yield from [node.args[0].value] if isinstance(node.args[0], ast.Constant) else []
