"""Each test has a hub of its own. Compiling its routes and templates anew would double the run."""

import atexit
import os
import shutil
import tempfile
from copy import copy

from flask import Flask
from flask.blueprints import BlueprintSetupState
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Map

TEMPLATES = "RULECRAFT_TESTS_TEMPLATES"  # A folder that the processes of one run share.


class _Templates(FileSystemBytecodeCache):
    def __init__(self):
        super().__init__(os.environ[TEMPLATES])
        self._code = {}

    def load_bytecode(self, bucket):
        if (key := (bucket.key, bucket.checksum)) not in self._code:
            super().load_bytecode(bucket)
        bucket.code = self._code.get(key) or bucket.code
        if bucket.code:
            self._code[key] = bucket.code


def compile_once():
    if TEMPLATES not in os.environ:
        os.environ[TEMPLATES] = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, os.environ[TEMPLATES], ignore_errors=True)
    Flask.jinja_options = {"bytecode_cache": _Templates()}
    _share_rules()
    _share_maps()


def _share_rules():
    """Flask would make the same rule of a blueprint's route for every hub."""
    add = BlueprintSetupState.add_url_rule

    def add_again(state, path, endpoint=None, view_func=None, **options):
        made, app = vars(state.blueprint).setdefault("rules_made", {}), state.app
        key = (
            state.name_prefix,
            state.url_prefix,
            path,
            endpoint,
            view_func,
            *options.get("methods", ()),
        )
        if rule := made.get(key):
            app.url_map.add(rule)
            assert app.view_functions.setdefault(rule.endpoint, view_func) == view_func
        else:
            add(state, path, endpoint, view_func, **options)
            made[key] = app.url_map.asked_for[-1]

    BlueprintSetupState.add_url_rule = add_again


def _share_maps():
    """What Werkzeug makes of the rules depends only on a few of their settings."""
    update, compiled, made = Map.update, {}, {}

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
                    if rule.key not in compiled:
                        compiled[rule.key] = copy(rule)
                        compiled[rule.key].bind(whole)
                    whole._matcher.add(compiled[rule.key])
                    whole._rules_by_endpoint.setdefault(rule.endpoint, []).append(
                        compiled[rule.key]
                    )
                update(whole)
                made[key] = whole
            routes._matcher = made[key]._matcher
            routes._rules_by_endpoint = made[key]._rules_by_endpoint
            routes._remap = False

    Map.add, Map.update = add_later, shared
