"""A table's TOML file (docs/building/node.md)."""

import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError

from firmware_bridge.link.usb import BY_SERIAL_NUMBER
from firmware_bridge.readers.rc522 import DEFAULT_GAIN, GAINS
from table_node.connection import BrokerAddress, parse_ca
from table_node.errors import NodeError
from table_node.leds import DEFAULT_WIRING, Wiring
from table_node.messages import TABLE_NAME, TRAYS, Tray, explain, parse_room
from table_node.readers import ON_USB, ReaderSpec

DEFAULT_READERS: dict[Tray, ReaderSpec] = {
    "a": ReaderSpec("rc522", "0.0"),
    "b": ReaderSpec("rc522", "0.1"),
}
SPI_PINS: dict[int | None, range] = {0: range(7, 12), 1: range(16, 22)}


@dataclass(frozen=True)
class Config:
    table: str
    broker: BrokerAddress
    data: Path
    readers: dict[Tray, ReaderSpec]
    wiring: dict[Tray, Wiring]  # Only for trays that have an RGB LED.
    pico: str | None = None  # Its serial number, if the table is one of a file's [picos].

    @property
    def gains(self) -> dict[Tray, int]:
        return {tray: spec.gain for tray, spec in self.readers.items()}

    @property
    def simulated_wiring(self) -> dict[Tray, Wiring]:
        """A simulation shows its lights on mock LEDs even where the table has rings."""
        return self.wiring if len(self.wiring) == len(TRAYS) else DEFAULT_WIRING


def _text(parse: Callable[[str], object]) -> PlainValidator:
    def check(value: object) -> object:
        if not isinstance(value, str):
            raise ValueError("this must be text; put it in quotes")
        return parse(value)

    return PlainValidator(check)


def _table_name(text: str) -> str:
    if not TABLE_NAME.fullmatch(text):
        raise ValueError(
            f"{text[:40]!r} cannot name a table; use 1 to 32 lower-case letters, digits or dashes"
        )
    return text


def _folder(text: str) -> Path:
    if not text.strip():
        raise ValueError("this is empty; name a folder, or remove the line")
    # In double quotes, TOML reads the \t of "C:\tables" as a tab.
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError(
            f"{text[:40]!r} holds a control character; "
            "write a path that has backslashes in single quotes"
        )
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise ValueError(
            f"this system's locale cannot spell {text[:40]!a}; "
            "set PYTHONUTF8=1, or choose a plainer name"
        ) from None
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"{text[:40]!r} is in no user's home; write the full path") from None


def _picos(value: Any) -> dict[str, str]:
    if not isinstance(value, dict) or not value:
        raise ValueError('under [picos], give each table a line like t1 = "E6614C311B4A5C21"')
    tables: dict[str, str] = {}
    for name, number in value.items():
        if not isinstance(number, str) or not re.fullmatch(r"[0-9A-Za-z]{1,64}", number):
            raise ValueError(
                f"{name[:40]!r} needs a serial number in quotes; 'rulecraft-node picos' lists them"
            )
        if number.upper() in tables.values():
            raise ValueError(f"two tables have the Pico {number}; give each its own")
        tables[_table_name(name)] = number.upper()
    return tables


def _pin(value: Any) -> int:
    if type(value) is not int or not 0 <= value <= 27:
        raise ValueError("give a BCM pin, from 0 to 27")
    return value


def _gain(value: Any) -> int:
    if type(value) is not int or value not in GAINS:
        raise ValueError(f"give the gain in dB, as one of {', '.join(map(str, GAINS))}")
    return value


def _gains(value: Any) -> dict[str, tuple[int, ...]]:
    if not isinstance(value, dict) or any(
        not isinstance(pair, list) or len(pair) != len(TRAYS) for pair in value.values()
    ):
        raise ValueError("under [gains], give a table's for trays a and b, like t1 = [38, 33]")
    return {name: tuple(map(_gain, pair)) for name, pair in value.items()}


def _three_pins(value: Any) -> tuple[int, ...]:
    if value is False:
        return ()
    is_three = isinstance(value, list) and len(value) == 3
    if not is_three or not all(type(pin) is int and 0 <= pin <= 27 for pin in value):
        raise ValueError("give the red, green and blue BCM pins, from 0 to 27, like [5, 6, 12]")
    return tuple(value)


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _Tray(_Section):
    reader: Annotated[ReaderSpec | None, _text(ReaderSpec.parse)] = None
    reset: Annotated[int | None, PlainValidator(_pin)] = None
    busy: Annotated[int | None, PlainValidator(_pin)] = None
    gain: Annotated[int, PlainValidator(_gain)] = DEFAULT_GAIN
    led: Annotated[tuple[int, int, int] | tuple[()] | None, PlainValidator(_three_pins)] = None
    common_anode: bool = False


class _Trays(_Section):
    a: _Tray = _Tray()
    b: _Tray = _Tray()


class _Shared(_Section):
    broker: Annotated[BrokerAddress, _text(BrokerAddress.parse)]
    room: Annotated[str | None, _text(parse_room)] = None
    ca: Annotated[str | None, _text(parse_ca)] = None
    data: Annotated[Path | None, _text(_folder)] = None


class _Named(_Section):
    table: Annotated[str, _text(_table_name)]


class _File(_Shared, _Named):
    trays: _Trays = _Trays()


class _PicosFile(_Shared):
    picos: Annotated[dict[str, str], PlainValidator(_picos)]
    gains: Annotated[dict[str, tuple[int, ...]], PlainValidator(_gains)] = {}


def load_tables(path: Path) -> list[Config]:
    folder = path.absolute().parent
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if "picos" in settings:
            return _pico_tables(_PicosFile.model_validate(settings), folder)
        config = _with_defaults(_File.model_validate(settings), folder)
        _check_sharing(config)
        _check_gains(config)
    except OSError as error:
        raise NodeError(f"Cannot read {path} ({error.strerror}); check --config.") from None
    except UnicodeDecodeError:
        raise NodeError(f"{path} is not UTF-8 text; save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise NodeError(
            f'{path} is not valid TOML: {error}; write each setting once, like table = "t1", '
            "with straight quotes (single ones around a Windows path)."
        ) from None
    except ValidationError as error:
        raise NodeError(
            f"In {path}, {_explain(error, _PicosFile if 'picos' in settings else _File)}."
        ) from None
    except ValueError as error:
        raise NodeError(f"In {path}, {error}.") from None
    return [config]


def _broker(file: _Shared) -> BrokerAddress:
    if file.ca and not file.broker.tls:
        raise ValueError("ca is for a broker with TLS; begin its address with mqtts://")
    broker = replace(file.broker, room=file.room, ca=file.ca)
    if not broker.password and (password := os.environ.get("RULECRAFT_NODE_PASSWORD")):
        broker = replace(broker, username=broker.username or "node", password=password)
    return broker


def _default_data() -> Path:
    return user_data_path("rulecraft-node", appauthor=False)


def _pico_tables(file: _PicosFile, folder: Path) -> list[Config]:
    if stray := file.gains.keys() - file.picos.keys():
        raise ValueError(f"gains: {min(stray)[:40]!r} is not under [picos]; check its name")
    usual = (DEFAULT_GAIN, DEFAULT_GAIN)
    return [
        Config(
            table=name,
            broker=_broker(file),
            data=folder / (file.data or _default_data()) / name,
            readers={
                tray: ReaderSpec("serial", BY_SERIAL_NUMBER + number, gain=gain)
                for tray, gain in zip(TRAYS, file.gains.get(name, usual), strict=True)
            },
            wiring={},
            pico=number,
        )
        for name, number in file.picos.items()
    ]


def _with_defaults(file: _File, folder: Path) -> Config:
    data = file.data or _default_data() / file.table
    trays = dict(zip(TRAYS, (file.trays.a, file.trays.b), strict=True))
    named = [tray.reader for tray in trays.values() if tray.reader]
    bridge = next((spec for spec in named if spec.kind == "serial"), None)
    is_on_usb = any(spec.kind in ON_USB for spec in named)
    return Config(
        table=file.table,
        broker=_broker(file),
        data=folder / data,
        readers={
            name: replace(
                tray.reader or bridge or DEFAULT_READERS[name],
                reset=tray.reset,
                busy=tray.busy,
                gain=tray.gain,
            )
            for name, tray in trays.items()
        },
        # The host of a table on USB need not be a Pi, so it has LEDs only when asked.
        wiring={
            name: Wiring(tray.led or DEFAULT_WIRING[name].pins, tray.common_anode)
            for name, tray in trays.items()
            if tray.led or (tray.led is None and not is_on_usb)
        },
    )


def _check_sharing(config: Config) -> None:
    a, b = config.readers.values()
    if "serial" in (a.kind, b.kind) and str(a) != str(b):
        raise ValueError(f"the readers are {a} and {b}; one bridge serves both, so name it twice")
    if "pcsc" in (a.kind, b.kind) and (a.kind != b.kind or a.address == b.address):
        raise ValueError(f"the readers are {a} and {b}; give each tray a PC/SC reader of its own")
    if a.spi_bus is not None and a.address == b.address:
        raise ValueError(f"both trays' readers are on SPI {a.address}; give each its own device")
    users = {pin: f"the reader {spec}" for spec in (a, b) for pin in SPI_PINS.get(spec.spi_bus, ())}
    claims = [
        (f"{tray}.{line}", pin, f"the reader {spec}")
        for tray, spec in config.readers.items()
        for line, pin in spec.pins.items()
    ] + [
        (f"{tray}.led", pin, f"tray {tray}'s LED")
        for tray, wiring in config.wiring.items()
        for pin in wiring.pins
    ]
    for key, pin, user in claims:
        if pin in users:
            raise ValueError(
                f"trays.{key}: pin {pin} is already used by {users[pin]}; choose another"
            )
        users[pin] = user


def _check_gains(config: Config) -> None:
    for tray, spec in config.readers.items():
        if spec.is_flat and spec.gain != DEFAULT_GAIN:
            raise ValueError(f"trays.{tray}.gain: a PN5180 sets its own gain; remove the line")


def _explain(error: ValidationError, file: type[_Shared]) -> str:
    # A misspelt key is also a missing one, and the misspelling is the better clue.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    place = ".".join(map(str, fault["loc"]))[:60]
    match fault["type"]:
        case "extra_forbidden":
            known = ", ".join((file, _Trays, _Tray)[len(fault["loc"]) - 1].model_fields)
            return f"{place!r} is not a setting; remove it, or use one of {known}"
        case "missing":
            example = "t1" if place == "table" else "mqtt://node:password@host:1883"
            return f'{place} is missing; add a first line like {place} = "{example}"'
        case "model_type":
            return f"{place} must be a section; put a tray's settings under [trays.a] or [trays.b]"
    return explain(error)
