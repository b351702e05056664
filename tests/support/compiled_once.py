"""Each test has a hub of its own. Compiling its routes and templates anew would double the run."""

from copy import copy

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Map


class _Templates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def compile_once():
    Flask.jinja_options = {"bytecode_cache": _Templates()}
    _share_routes()


def _share_routes():
    """What Werkzeug makes of the routes depends only on these few of their settings."""
    add, update, made = Map.add, Map.update, {}

    def add_later(routes, rule):
        vars(routes).setdefault("asked_for", []).append(rule)
        routes._remap = True

    def shared(routes):
        with routes._remap_lock:
            if not routes._remap:
                return
            rules = routes.asked_for
            key = (
                *((it.rule, it.endpoint, repr(it.defaults), *sorted(it.methods)) for it in rules),
            )
            if key not in made:
                whole = Map(strict_slashes=routes.strict_slashes, converters=routes.converters)
                for rule in rules:
                    add(whole, copy(rule))
                update(whole)
                made[key] = whole
            routes._matcher = made[key]._matcher
            routes._rules_by_endpoint = made[key]._rules_by_endpoint
            routes._remap = False

    Map.add, Map.update = add_later, shared
