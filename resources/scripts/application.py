"""Build the application, which runs with no Python installed, into dist/, for the system that this runs on.

python3 resources/scripts/application.py [FOLDER]

FOLDER, by default build/, keeps an environment of its own and PyInstaller's working files.
"""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RESOURCES = ROOT / "resources"
NAME, PRODUCT, DOCUMENT_TYPE = "svmstudio", "SVM Studio", "org.svmstudio.document"

UNUSED_QT = ["DBus", "Network", "Qml", "Quick", "Test", "UiTools", "Xml"]
UNUSED_MODULES = [
    *("svmstudio.estimator", "sklearn", "matplotlib", "pandas", "pytest", "hypothesis", "setuptools", "tkinter"),
    *("scipy.stats", "scipy.signal", "scipy.ndimage", "PIL.AvifImagePlugin", "PIL.ImageFont", "readline"),
    *(f"PySide6.Qt{name}" for name in UNUSED_QT),
]
# Qt's plug-ins for devices without a desktop, and those that would bring a copy of GTK or of Qt Quick.
UNUSED_PLUGINS = ["egldeviceintegrations", "generic", "eglfs", "linuxfb", "vnc", "vkkhr", "gtk3", "virtualkeyboard"]
# Every Linux desktop has the libraries, and its graphics drivers fail with older copies. pip's note names the checkout.
UNWANTED_FILES = ["libstdc++.so.6", "libgcc_s.so.1", "direct_url.json"]


def is_needed(destination: str) -> bool:
    path = Path(destination)
    if path.suffix == ".qm":  # Qt's own words, in the languages that we speak
        languages = {"zh_CN", *(catalogue.stem for catalogue in RESOURCES.glob("locale/*.po"))}
        return path.stem in {f"qtbase_{language}" for language in languages}
    is_unused_plugin = "plugins" in path.parts and any(name in destination for name in UNUSED_PLUGINS)
    return not is_unused_plugin and path.name not in UNWANTED_FILES


def drawn_icon(folder: Path) -> str:
    """As a PNG, from which PyInstaller makes each system's format."""
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(RESOURCES / "icon.svg"))
    reader.setScaledSize(reader.size() * 4)
    if not reader.read().save(target := str(folder / "icon.png")):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")
    return target


def analyse(folder: Path) -> Any:
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

    entry = folder / "enter.py"  # not __main__.py, whose folder would come first on the search path
    entry.write_text("from svmstudio.cli import main\n\nraise SystemExit(main())\n")
    files = [path for path in RESOURCES.rglob("*") if path.is_file() and RESOURCES / "scripts" not in path.parents]
    data = [(str(path), str("svmstudio/_resources" / path.parent.relative_to(RESOURCES))) for path in files]
    for package in ("ziamath", "ziafont", "latex2mathml"):
        data += collect_data_files(package)
    # Some modules are imported by name, so all are listed.
    sources = [path.relative_to(ROOT).with_suffix("") for path in (ROOT / NAME).rglob("[!_]*.py")]
    modules = [".".join(path.parts) for path in sources] + collect_submodules("ziamath.fonts")
    analysis = Analysis(
        [str(entry)],
        pathex=[str(ROOT)],
        datas=data + copy_metadata(NAME, recursive=True),  # the versions that we ask for, and the libraries' licences
        hiddenimports=[name for name in modules if name not in UNUSED_MODULES] + collect_submodules("ziafont.fonts"),
        excludes=UNUSED_MODULES,
        # numba caches only what was loaded from a source file, and the cache is named after those files.
        module_collection_mode={NAME: "pyz+py", "svmstudio.core": "py"},
    )
    analysis.datas = [entry for entry in analysis.datas if is_needed(entry[0])]
    analysis.binaries = without_orphans(analysis.binaries)
    kept = {name for name, _, _ in analysis.binaries + analysis.datas}
    analysis.datas = [entry for entry in analysis.datas if entry[2] != "SYMLINK" or leads_somewhere(entry, kept)]
    return analysis


def leads_somewhere(link: tuple[str, str, str], kept: set[str]) -> bool:
    """Links inside a macOS framework lead to folders, and stay."""
    return ".framework" in link[0] or os.path.normpath(Path(link[0]).parent / link[1]) in kept


def without_orphans(binaries: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Without the unused plug-ins, and on Linux without the system's libraries that only they need."""
    from PyInstaller.depend.bindepend import get_imports

    def needed_by(entries: list[tuple[str, str, str]]) -> set[str]:
        return {Path(name).name for _, source, _ in entries for name, _ in get_imports(source)}

    kept = [entry for entry in binaries if is_needed(entry[0])]
    if sys.platform != "linux":
        return kept
    suspects = needed_by([entry for entry in binaries if entry not in kept])  # it is ldd, so at any depth
    orphans = suspects - needed_by([entry for entry in kept if Path(entry[0]).name not in suspects])
    return [entry for entry in kept if Path(entry[0]).name not in orphans]


def bundle_properties() -> dict[str, Any]:
    """What makes the Finder give us our documents."""
    document = f"{PRODUCT} document"
    return {
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": DOCUMENT_TYPE,
                "UTTypeDescription": document,
                "UTTypeConformsTo": ["public.json"],
                "UTTypeTagSpecification": {"public.filename-extension": [NAME]},
            }
        ],
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": document,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [DOCUMENT_TYPE],
            }
        ],
    }


def assemble(folder: Path) -> None:
    """What a spec file would hold. PyInstaller calls it, in the build's environment."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.osx import BUNDLE

    analysis, icon = analyse(folder), drawn_icon(folder)
    program = EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        exclude_binaries=True,
        name=NAME,
        console=False,
        icon=None if sys.platform == "linux" else icon,
    )
    whole = COLLECT(program, analysis.binaries, analysis.datas, name=NAME)
    if sys.platform == "darwin":
        about = {"bundle_identifier": "org.svmstudio.app", "version": version(NAME), "info_plist": bundle_properties()}
        BUNDLE(whole, name=f"{PRODUCT}.app", icon=icon, **about)


def main(arguments: list[str]) -> int:
    if len(arguments) > 1 or any(argument.startswith("-") for argument in arguments):
        sys.exit(__doc__)
    folder = Path(arguments[0]).resolve() if arguments else ROOT / "build"
    environment = folder / "environment"  # its own, so that nothing else that is installed gets in
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    spec = folder / f"{NAME}.spec"
    folder.mkdir(parents=True, exist_ok=True)
    call = f"runpy.run_path({str(Path(__file__).resolve())!r})['assemble'](pathlib.Path(SPECPATH))"
    spec.write_text(f"import pathlib, runpy\n\n{call}\n", "utf-8")
    steps: list[list[str | Path]] = [
        [sys.executable, "-m", "venv", environment],
        [python, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[application]"],
        [
            python,
            "-m",
            "PyInstaller",
            "--noconfirm",
            "--clean",
            "--distpath",
            ROOT / "dist",
            "--workpath",
            folder,
            spec,
        ],
    ]
    for step in steps:
        if subprocess.call(step):
            sys.exit("The build failed; the reason is above.")
    print(f"The application is {ROOT / 'dist' / (f'{PRODUCT}.app' if sys.platform == 'darwin' else NAME)}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
