"""Rewrites the tables of docs/reference/api.md: python -m tests.web.api.reference"""

import json
from pathlib import Path

from hub.web.api.description import describe
from hub.web.api.routes import JSON, PREFIX, ApiRoute
from tests.support.bench import Bench

PAGE = Path(__file__).parents[3] / "docs" / "reference" / "api.md"
START, END = "<!-- generated: routes -->\n", "<!-- end of generated -->"


def undeclared(app):
    """The routes of the API that its description leaves out."""
    return sorted(
        rule.rule
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith((PREFIX, "/healthz"))
        and not isinstance(app.view_functions[rule.endpoint], ApiRoute)
    )


def tables(app):
    document = describe(app)
    shapes = document["components"]["schemas"]
    by_tag, replied = {}, {}
    for path, methods in document["paths"].items():
        for method, it in methods.items():
            query = "&".join(f"{p['name']}=" for p in it["parameters"] if p["in"] == "query")
            route = f"`{method.upper()} {path.removeprefix(PREFIX)}{query and '?'}{query}`"
            public = "yes" if it.get("security") == [] else ""
            row = [route, public, it["summary"], _sent(it, shapes), _reply(it, replied)]
            by_tag.setdefault(it["tags"][0], []).append(row)
    parts = ["A field marked `?` may be left out. The status is 200 unless given."]
    for tag, rows in by_tag.items():
        parts.append(f"### {tag.replace('_', ' ').capitalize()}")
        parts.append(_table(["Route", "Public", "Summary", "Body", "Reply"], rows))
    rows = {}
    while waiting := replied.keys() - rows.keys():  # A shape's fields may name more shapes.
        for name in waiting:
            rows[name] = [_short(name), _shape(shapes[name], replied)]
    parts += ["### Reply shapes", _table(["Shape", "Fields"], sorted(rows.values()))]
    return "\n\n".join(parts) + "\n"


def page(app, text):
    """``text`` with current tables. The page is current if this leaves it unchanged."""
    before, start, rest = text.partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise ValueError(f"The page needs the lines {START.strip()} and {END}.")
    return f"{before}{start}\n{tables(app)}\n{end}{after}"


def _table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(
        "| " + " | ".join(it.replace("|", "\\|") for it in row) + " |" for row in lines
    )


def _name(schema):
    return schema["$ref"].rpartition("/")[2]


def _short(name):
    """Where two shapes share a name, pydantic puts each one's whole module path before it."""
    return ".".join(name.removesuffix("-Output").split("__")[-2:])


def _fields(schema):
    for name, field in schema["properties"].items():
        yield f"`{name}{'' if name in schema.get('required', ()) else '?'}`", field


def _sent(operation, shapes):
    return "; or ".join(
        ("" if media == JSON else "form: ")
        + ", ".join(name for name, _ in _fields(shapes[_name(it["schema"])]))
        for media, it in operation.get("requestBody", {}).get("content", {}).items()
    )


def _reply(operation, seen):
    statuses = {}
    for status, reply in operation["responses"].items():
        for media, it in reply.get("content", {}).items():
            statuses.setdefault(_type(it["schema"], seen) if it else media, []).append(status)
    return "; ".join(
        kind if codes == ["200"] else f"{kind} ({', '.join(codes)})"
        for kind, codes in statuses.items()
    )


def _shape(schema, seen):
    if "properties" not in schema:
        return _type(schema, seen)
    return ", ".join(f"{name} {_type(field, seen)}" for name, field in _fields(schema))


def _type(schema, seen):
    if "$ref" in schema:
        seen[_name(schema)] = True
        return _short(_name(schema))
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return "/".join(dict.fromkeys(_type(it, seen) for it in choices))
    if "const" in schema or "enum" in schema:
        return "/".join(json.dumps(it) for it in schema.get("enum") or [schema["const"]])
    if schema.get("type") == "array":
        items = schema.get("prefixItems") or [schema.get("items", {})]
        return f"[{', '.join(_type(it, seen) for it in items)}]"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"{{{_type(values, seen)}}}"
    kind = schema.get("type", "any")
    return {"integer": "int", "string": "str", "boolean": "bool"}.get(kind, kind)


if __name__ == "__main__":
    PAGE.write_text(page(Bench().app, PAGE.read_text("utf-8")), "utf-8")
