"""Files in MNIST's format, with a bright bar whose height is the class."""

import gzip
import hashlib

import numpy as np

from gatedloops.data import prepared


def write(folder):
    """Returns their entry in the catalogue."""
    files, arrays = {}, {}
    for part, prefix, count in [("train", "train", 200), ("test", "t10k", 40)]:
        labels = np.arange(count, dtype=np.uint8) % 10
        images = np.random.default_rng(count).integers(0, 30, (count, 28, 28), dtype=np.uint8)
        for image, label in zip(images, labels, strict=True):
            image[2 * label + 4 : 2 * label + 7] = 255
        for kind, array in {"images": images, "labels": labels}.items():
            header = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
            content = header + array.tobytes()
            path = folder / f"{prefix}-{kind}-idx{array.ndim}-ubyte.gz"
            path.write_bytes(gzip.compress(content))
            files[path.name] = {
                "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
                "unpacked_sha256": hashlib.sha256(content).hexdigest(),
            }
            arrays[f"{part}_{kind}"] = array
    hosts = ["http://127.0.0.1:9/mnist/"]
    return {"digest": prepared.digest_of(arrays), "hosts": hosts, "files": files}
