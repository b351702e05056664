import pytest
from click.testing import CliRunner

from hub.cli import restore as command
from hub.core.log.folder import DataFolder
from tests.support.bench import Bench


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return DataFolder(tmp_path / "data")


@pytest.fixture
def new_hub(data):
    bench = Bench(data.log_file)
    yield bench
    bench.log.close()


@pytest.fixture
def restore(data, monkeypatch):
    """Runs the command in this process, whose signals stay pytest's."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments, folder=data.path, fails=False):
        arguments = [str(it) for it in ("--data", folder, *arguments)]
        result = CliRunner().invoke(command.restore, arguments, catch_exceptions=False)
        assert result.exit_code == int(fails), result.output
        return result.output

    return run
