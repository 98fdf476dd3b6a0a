import platform
import subprocess
import sys

import pytest

SCRIPT = """
import resource
{}
for _ in range(3):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    [b"x" * 2**20 for _ in range(40)]
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it sets glibc's allocator")
def test_arrays_that_were_freed_come_back_without_page_faults():
    scripts = (SCRIPT.format("import gatedloops.api"), SCRIPT.format(""))
    kept, usual = (int(subprocess.check_output([sys.executable, "-c", s])) for s in scripts)
    assert 10 * kept < usual
