"""pip's build backend (PEP 517). It builds libgpunoise with CMake, and packs it with the module.

It needs no other Python package, so pip can build without a network.
"""

import base64
import hashlib
import os
import pathlib
import re
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile

ROOT = pathlib.Path(__file__).parents[2]
VERSION = re.findall(r"gpunoise VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"gpunoise-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: gpunoise
Version: {VERSION}
Summary: Seamless textures and materials as NumPy arrays
License: MIT
Requires-Python: >=3.10
Requires-Dist: numpy
"""


def build_library() -> bytes:
    """GPUNOISE_BUILD may name a build folder to reuse."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = os.environ.get("GPUNOISE_BUILD", scratch)
        subprocess.run(["cmake", "-S", ROOT, "-B", folder], check=True)
        jobs = str(os.cpu_count() or 1)
        subprocess.run(["cmake", "--build", folder, "-t", "library", "-j", jobs], check=True)
        return pathlib.Path(folder, "python/gpunoise/libgpunoise.so").read_bytes()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    tag = "py3-none-" + re.sub("[-.]", "_", sysconfig.get_platform())
    info = f"{NAME}.dist-info"
    sources = (ROOT / "src/python/gpunoise").iterdir()
    files = {f"gpunoise/{path.name}": path.read_bytes() for path in sources if path.is_file()}
    files["gpunoise/libgpunoise.so"] = build_library()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()
    path = pathlib.Path(wheel_directory, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return path.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = pathlib.Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz") as archive, tempfile.NamedTemporaryFile("w") as metadata:
        for name in "CMakeLists.txt LICENSE pyproject.toml docs examples shaders src".split():
            archive.add(ROOT / name, f"{NAME}/{name}")
        print(METADATA, file=metadata, flush=True)
        archive.add(metadata.name, f"{NAME}/PKG-INFO")
    return path.name
