"""Each test has a hub of its own. Compiling its routes and templates anew would double the run."""

from types import MethodType

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule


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
    """What Werkzeug makes of a route depends only on its text and these few settings."""
    compile_rule, compiled = Rule.compile, {}

    def shared(rule):
        key = rule.rule, repr(rule.defaults), rule.subdomain, rule.host, rule.merge_slashes
        if (first := compiled.get(key)) is None:
            compile_rule(rule)
            compiled[key] = rule
            return
        for name in ("arguments", "_converters", "_parts", "_trace"):
            setattr(rule, name, getattr(first, name))
        for name in ("_build", "_build_unknown"):
            setattr(rule, name, MethodType(getattr(first, name).__func__, rule))

    Rule.compile = shared
