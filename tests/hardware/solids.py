"""Measures of a solid that is given as triangles."""

import math
import struct
from collections import Counter


def triangles(stl):
    """From a binary STL file."""
    facets = struct.iter_unpack("<12x9f2x", stl.read_bytes()[84:])
    return [(it[:3], it[3:6], it[6:]) for it in facets]


def edges(faces):
    return Counter((face[i - 1], face[i]) for face in faces for i in range(3))


def is_watertight(faces):
    """Each edge is in exactly two faces, which run along it in opposite ways."""
    found = edges(faces)
    return all(times == found[end, start] == 1 for (start, end), times in found.items())


def pieces(faces):
    groups = {}
    for start, end in edges(faces):
        one, other = groups.setdefault(start, {start}), groups.setdefault(end, {end})
        if one is not other:
            small, big = sorted((one, other), key=len)
            big |= small
            groups.update(dict.fromkeys(small, big))
    return len({id(group) for group in groups.values()})


def normal(face):
    """Its length is twice the face's area."""
    a, b, c = face
    u, v = ([q - p for p, q in zip(a, corner, strict=True)] for corner in (b, c))
    return [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]


def overhang(faces):
    """The area above the bed that faces down at more than 45 degrees, in square millimetres."""
    raised = (normal(face) for face in faces if max(corner[2] for corner in face) > 0.1)
    return sum(math.hypot(x, y, z) / 2 for x, y, z in raised if -z > math.hypot(x, y))


def bounds(faces):
    axes = zip(*(corner for face in faces for corner in face), strict=True)
    return [(min(axis), max(axis)) for axis in axes]


def shape(faces):
    """Figures that a change of form moves, and another way of cutting it into triangles does not.

    Lengths are in micrometres, so that one tolerance suits them all.
    """
    cones = [sum(p * n for p, n in zip(it[0], normal(it), strict=True)) / 6 for it in faces]
    figures = {"volume": sum(cones), "area": sum(math.hypot(*normal(it)) / 2 for it in faces)}
    for axis, (low, high) in enumerate(bounds(faces)):
        sums = (sum(corner[axis] for corner in face) for face in faces)
        moment = sum(cone * it / 4 for cone, it in zip(cones, sums, strict=True))
        lengths = {"low": low, "high": high, "centre": moment / figures["volume"]}
        figures |= {f"{name} {'xyz'[axis]}": 1000 * it for name, it in lengths.items()}
    return figures
