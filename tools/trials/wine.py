"""A Windows Python under Wine, in a folder of its own. Made for Debian 12's Wine 8."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

LOCALES = {"cp1252": "en_US", "cp936": "zh_CN"}  # Wine takes its code page from the locale.
# Programs built from Rust, such as uv, need this function, which Windows has and Wine 8 lacks.
PROCESS_PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, size);
}
"""


def windows_path(path: str | Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder: Path, code_page: str) -> None:
        self.folder, self.drive_c = folder, folder / "prefix/drive_c"
        python = folder / "python"
        # Few of this computer's variables are passed on, since Windows' programs would heed them.
        self.variables = {
            "HOME": str(folder),
            "PATH": os.defpath,
            "LOCPATH": str(folder / "locales"),
            "LC_ALL": f"{LOCALES[code_page]}.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
            "OPENSSL_CONF": "NUL",  # A test runs conda's openssl, which comes with no settings.
            "WINEPATH": f"{windows_path(python)};{windows_path(python / 'Library/bin')}",
        }
        if index := os.environ.get("PIP_INDEX_URL"):
            self.variables["PIP_INDEX_URL"] = index
        if certificate := os.environ.get("PIP_CERT"):
            self.variables["PIP_CERT"] = windows_path(certificate)

    def install(self) -> None:
        """Do nothing if an earlier trial has filled the folder."""
        library = self.drive_c / "windows/system32/bcryptprimitives.dll"
        if library.exists():
            return
        (self.folder / "locales").mkdir(parents=True, exist_ok=True)
        for name in LOCALES.values():
            locale = self.folder / f"locales/{name}.UTF-8"
            subprocess.run(["localedef", "-i", name, "-f", "UTF-8", locale], check=True)
        # Python 3.12's platform module calls another function that Wine 8 lacks.
        create = ["micromamba", "create", "-qy", "--platform=win-64", "-c", "conda-forge"]
        subprocess.run([*create, "-p", self.folder / "python", "python=3.11"], check=True)
        # Linux's micromamba makes this beside Lib, which is the same name to Windows.
        shutil.rmtree(self.folder / "python/lib", ignore_errors=True)
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.variables, check=True)
        build = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", str(library), "-ladvapi32"]
        subprocess.run(build, input=PROCESS_PRNG, text=True, check=True)

    def python(self, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
        command = ["wine", str(self.folder / "python/python.exe"), *arguments]
        if os.isatty(options["stdin"]):  # Ctrl-C reaches only a terminal's own session.
            command = ["setsid", "--ctty", *command]
        return subprocess.Popen(command, env=self.variables, **options)

    def code_page(self) -> str:
        ask = "import locale; print(locale.getencoding())"
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with self.python("-c", ask, **streams) as python:
            assert python.stdout
            return python.stdout.readline().decode().strip()

    def stop(self) -> None:
        """End the programs of this folder's Wine, and of no other."""
        subprocess.run(["wineserver", "--kill"], env=self.variables)
