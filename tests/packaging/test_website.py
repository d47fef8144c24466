import pytest

from zenbuild.project import BuildError
from zenbuild.website import NOT_PRECOMPILED, precompiled


def test_a_folder_that_has_moved_stops_the_build():
    wheel = {f"zenbrain_core/{folder}a.py": b"" for folder in ("recall/", *NOT_PRECOMPILED)}
    assert list(precompiled(wheel)) == ["zenbrain_core/recall/a.py"]
    del wheel["zenbrain_core/cli/a.py"]
    with pytest.raises(BuildError, match="cli/"):
        precompiled(wheel)
