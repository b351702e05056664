"""Each test has a hub of its own. Compiling its routes and templates anew would double the run."""

from copy import copy

from flask import Flask
from flask.blueprints import BlueprintSetupState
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
    _share_rules()
    _share_maps()


def _share_rules():
    """Flask would make the same rule of a blueprint's route for every hub."""
    add = BlueprintSetupState.add_url_rule

    def add_again(state, path, endpoint=None, view_func=None, **options):
        made, app = vars(state.blueprint).setdefault("rules_made", {}), state.app
        key = state.name_prefix, state.url_prefix, path, endpoint, view_func, repr(options)
        if rule := made.get(key):
            app.url_map.add(rule)
            assert app.view_functions.setdefault(rule.endpoint, view_func) == view_func
        else:
            add(state, path, endpoint, view_func, **options)
            made[key] = app.url_map.asked_for[-1]

    BlueprintSetupState.add_url_rule = add_again


def _share_maps():
    """What Werkzeug makes of the rules depends only on a few of their settings."""
    add, update, made = Map.add, Map.update, {}

    def add_later(routes, rule):
        if not hasattr(rule, "key"):
            rule.key = repr((rule.rule, rule.endpoint, rule.defaults, sorted(rule.methods)))
        vars(routes).setdefault("asked_for", []).append(rule)
        routes._remap = True

    def shared(routes):
        with routes._remap_lock:
            if not routes._remap:
                return
            rules = routes.asked_for
            if (key := tuple(it.key for it in rules)) not in made:
                whole = Map(strict_slashes=routes.strict_slashes, converters=routes.converters)
                for rule in rules:
                    add(whole, copy(rule))
                update(whole)
                made[key] = whole
            routes._matcher = made[key]._matcher
            routes._rules_by_endpoint = made[key]._rules_by_endpoint
            routes._remap = False

    Map.add, Map.update = add_later, shared
