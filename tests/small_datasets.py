"""Small files laid out as the text and image data sets are. Their contents mean nothing."""

import hashlib
import importlib
import io
import tarfile
import zipfile

import numpy as np

from gatedloops.data import prepared
from gatedloops.data.trec import CLASSES

WORDS = ["good", "bad", "film", "Who", "what", "isn't", "Paris"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 6)).round(3).astype(np.float32)
IMAGES = np.random.default_rng(0).integers(0, 256, (60, 3, 32, 32), dtype=np.uint8)
UNPACKED = {
    "aclImdb_v1.tar.gz": "aclImdb",
    "word2vec_sample.zip": "word2vec_sample",
    "cifar-10-binary.tar.gz": "cifar-10-batches-bin",
}


def reviews(part):
    return [
        (f"{'Good' if k % 2 else 'bad'} film, café<br /><br />isn't {part} {k}", k % 2)
        for k in range(40)
    ]


def questions(count):
    lines = [f"{CLASSES[k % 6]}:fine Who {WORDS[k % 7]} caf\xe9\x85 ?\n" for k in range(count)]
    return "".join(lines).encode("latin-1")


def vectors_as_text():
    lines = [" ".join([word, *map(str, row)]) for word, row in zip(WORDS, VECTORS, strict=True)]
    return "\n".join(["7 6", *lines, ""]).encode()


def tar(members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def canonical_files():
    texts = {
        f"aclImdb/{part}/{'pos' if label else 'neg'}/{k}_5.txt": text.encode()
        for part in ("train", "test")
        for k, (text, label) in enumerate([*reviews(part), reviews("train")[0]])
    }
    texts |= {"aclImdb/train/unsup/0_0.txt": b"unlabelled", "../outside.txt": b"escaped"}
    records = np.hstack([np.arange(60, dtype=np.uint8)[:, None] % 10, IMAGES.reshape(60, -1)])
    names = [*(f"data_batch_{k}" for k in range(1, 6)), "test_batch"]
    batches = {
        f"cifar-10-batches-bin/{name}.bin": records[10 * k : 10 * k + 10].tobytes()
        for k, name in enumerate(names)
    }
    imdb = {"aclImdb_v1.tar.gz": tar(texts)}
    sample = zipped({"word2vec_sample/pruned.word2vec.txt": vectors_as_text()})
    return {
        "imdb": imdb,
        "imdb_half": imdb,
        "trec": {"train_5500.label": questions(30), "TREC_10.label": questions(12)},
        "word2vec": {"word2vec_sample.zip": sample},
        "cifar10": {"cifar-10-binary.tar.gz": tar(batches)},
    }


def write(folder):
    """Returns their catalogue."""
    catalogue = {}
    for name, files in canonical_files().items():
        for file, content in files.items():
            (folder / file).write_bytes(content)
        reader = importlib.import_module(f"gatedloops.data.{name}")
        catalogue[name] = {
            "digest": prepared.digest_of(reader.read_canonical({f: folder / f for f in files})),
            "hosts": ["http://127.0.0.1:9/"],
            "files": {
                file: {
                    "sha256": hashlib.sha256(content).hexdigest(),
                    "unpacked_folder": UNPACKED.get(file),
                }
                for file, content in files.items()
            },
        }
    return catalogue
