"""Packs a built program as a wheel, from which pip puts it on the path.

Usage: wheel.py PROGRAM LICENCES OS/ARCH VERSION FOLDER
"""

import base64
import hashlib
import stat
import sys
import zipfile
from pathlib import Path

# The program links no C library, so one Linux wheel serves glibc and musl. Go 1.26 needs macOS 12.
PLATFORM_TAGS = {
    "linux/amd64": ["manylinux_2_17_x86_64", "musllinux_1_1_x86_64"],
    "linux/arm64": ["manylinux_2_17_aarch64", "musllinux_1_1_aarch64"],
    "darwin/amd64": ["macosx_12_0_x86_64"],
    "darwin/arm64": ["macosx_12_0_arm64"],
    "windows/amd64": ["win_amd64"],
    "windows/arm64": ["win_arm64"],
}

SUMMARY = "Play seeded games across a grid of settings, and report who wins"


def lines(*texts: str) -> bytes:
    return "".join(text + "\n" for text in texts).encode()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}"


def write_wheel(program: Path, licences: Path, platform: str, version: str, folder: Path) -> None:
    tags = PLATFORM_TAGS[platform]
    package = f"sweep-{version}"
    script = f"{package}.data/scripts/{program.name}"
    record = f"{package}.dist-info/RECORD"
    files = {
        script: program.read_bytes(),
        f"{package}.dist-info/licenses/{licences.name}": licences.read_bytes(),
        f"{package}.dist-info/METADATA": lines(
            "Metadata-Version: 2.1", "Name: sweep", f"Version: {version}", f"Summary: {SUMMARY}"
        ),
        f"{package}.dist-info/WHEEL": lines(
            "Wheel-Version: 1.0",
            "Generator: sweep",
            "Root-Is-Purelib: false",
            *(f"Tag: py3-none-{tag}" for tag in tags),
        ),
    }
    files[record] = lines(*(record_line(name, content) for name, content in files.items()), f"{record},,")

    with zipfile.ZipFile(folder / f"{package}-py3-none-{'.'.join(tags)}.whl", "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name == script else 0o644)) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    write_wheel(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4], Path(sys.argv[5]))
