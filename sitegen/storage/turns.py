"""Making commands that write to one folder take turns."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sitegen.problems import Place, Problem, SitegenError
from sitegen.storage.cache import digest
from sitegen.storage.paths import folded


@contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    """Waits for any other process or thread. The system ends the turn of one that is killed."""
    # An unchanged build takes no turn, and so never pays for these.
    from tempfile import gettempdir

    from filelock import FileLock

    # Not in the folder, which may not exist yet and is going to be published.
    name = f"sitegen-{digest(str(Path.home()), folded(str(folder.resolve())))}.lock"
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(Path(gettempdir(), name), is_singleton=True))
        except OSError as error:
            message = f"cannot lock this folder against other builds: {error}."
            raise SitegenError(Problem(message, Place(folder.as_posix()))) from None
        yield
