#!/usr/bin/env python3
"""Writes the licences of all that is compiled into a wheel for this platform, where the build picks them up."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def main() -> None:
    tree = output("cargo", "tree", "--locked", "-p", "milpdist-python", "-e", "normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(output("cargo", "metadata", "--locked", "--format-version=1"))["packages"]
    # Many crates have the same text, which then stands once.
    users: dict[str, list[str]] = {}
    for package in packages:
        if package["source"] and (package["name"], f"v{package['version']}") in linked:
            folder = Path(package["manifest_path"]).parent
            files = [it for it in sorted(folder.iterdir()) if it.is_file() and LICENCE_FILE.match(it.name)]
            if not files:
                sys.exit(f"{package['name']} has no licence file")
            for file in files:
                crate = f"{package['name']} {package['version']} ({package['license']})"
                users.setdefault(file.read_text("utf-8").strip(), []).append(crate)
    sections = ["\n".join(["=" * 80, *crates, "-" * 80, text, ""]) for text, crates in users.items()]
    heading = "The extension module holds these Rust crates. Their licences follow their names.\n"
    (ROOT / "LICENSE-THIRD-PARTY").write_text("\n".join([heading, *sections]), "utf-8")
    toolchain = Path(output("rustc", "--print", "sysroot").strip())
    shutil.copyfile(toolchain / "share/doc/rust/COPYRIGHT-library.html", ROOT / "LICENSE-THIRD-PARTY-RUST.html")


if __name__ == "__main__":
    main()
