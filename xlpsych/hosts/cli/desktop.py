"""`xlpsych desktop`: the steps that the double-click installers run. Help does not list them."""

import sys
from importlib import import_module

import click

from xlpsych import __version__
from xlpsych.hosts.cli import MODULES
from xlpsych.hosts.cli.addins import HOSTS, diagnoses, show
from xlpsych.hosts.desktop import EXPLAINED
from xlpsych.hosts.diagnosis import Diagnosis, Level, problem
from xlpsych.text import say

PAGE = "page"

desktop = click.Group("desktop", hidden=True)


@desktop.command("try")
def try_out() -> None:
    """Fails unless this environment can make a report, build the Excel add-in and load the rest."""
    from xlpsych.hosts import excel
    from xlpsych.jobs.report import make_report
    from xlpsych.jobs.samples import quiz
    from xlpsych.readers import read

    make_report(read(quiz())).book().to_bytes()
    excel.build()
    page = "xlpsych.hosts.web.app", "xlpsych.hosts.web.server"
    commands = (f"xlpsych.hosts.cli.{name}" for name in MODULES.values())
    for module in ("python_calamine", "scipy.special", *page, *commands, *HOSTS.values()):
        import_module(module)


@desktop.command()
def connect() -> None:
    """Points the shortcuts and add-ins at this environment, and removes those left unused."""
    from xlpsych.hosts.desktop import folder
    from xlpsych.hosts.desktop.launchers import launcher, write_launchers
    from xlpsych.hosts.desktop.shortcuts import add_shortcuts

    environment = folder.own_environment()
    root, used = environment.parent, folder.users(environment.parent)
    previous = used.get(PAGE, environment.name)
    write_launchers(environment)
    used[PAGE] = environment.name

    found = {host: diagnoses(host, "install") for host in HOSTS}
    added = [host for host in HOSTS if _has(found[host], Level.OK)]
    used |= dict.fromkeys(added, environment.name)
    folder.save_users(root, used)
    results = [diagnosis for host in HOSTS for diagnosis in found[host]]
    try:
        on_desktop = add_shortcuts(root)
    except OSError as error:
        on_desktop = False
        results.append(problem("desktop.no_shortcut", error=error, page=launcher(root, PAGE)))
    failed = _has(results, Level.PROBLEM)
    # An add-in that could not be replaced still starts an earlier environment.
    folder.remove_environments(root, {*used.values(), previous} if failed else {environment.name})

    click.echo()
    _show_all(results)
    _last_words(added, on_desktop=on_desktop, updated=previous != environment.name, failed=failed)
    sys.exit(EXPLAINED if failed else 0)


@desktop.command()
def disconnect() -> None:
    """Removes the add-ins and shortcuts. The uninstall script then deletes the folder."""
    from xlpsych.hosts.desktop import folder
    from xlpsych.hosts.desktop.shortcuts import remove_shortcuts
    from xlpsych.hosts.web.instance import remove_claims

    root = folder.own_environment().parent
    click.prompt(say("desktop.confirm"), default="", show_default=False, prompt_suffix="")
    if folder.is_running(root):
        sys.exit(say("desktop.running"))
    found = {host: diagnoses(host, "uninstall") for host in HOSTS}
    # A failure in a program that never had the add-in must not stop the uninstall.
    stuck = [host for host in folder.users(root) if _has(found.get(host, []), Level.PROBLEM)]
    _show_all([f for host in HOSTS for f in found[host] if f.level is Level.OK or host in stuck])
    if stuck:
        sys.exit(say("desktop.not_removed"))
    remove_shortcuts(root)
    remove_claims()


def _has(results: list[Diagnosis], level: Level) -> bool:
    return any(diagnosis.level is level for diagnosis in results)


def _show_all(results: list[Diagnosis]) -> None:
    for diagnosis in results:
        if diagnosis.level is not Level.NOTE:  # notes give commands to type
            show(diagnosis)


def _last_words(added: list[str], *, on_desktop: bool, updated: bool, failed: bool) -> None:
    system = sys.platform
    menus = {"win32": "desktop.menu_win32", "darwin": "desktop.menu_darwin"}
    menu = say(menus.get(system, "desktop.menu_linux"))
    lines = [
        say("desktop.partly_ready" if failed else "desktop.ready", version=__version__),
        "",
        say("desktop.open_on_desktop" if on_desktop else "desktop.open_in_menu", menu=menu),
    ]
    if updated:
        lines.append(say("desktop.reopen"))
    if added:
        lines.append(say("desktop.functions", hosts=added))
    elif not failed and system != "darwin":
        lines.append(say("desktop.no_spreadsheet"))
    if system == "darwin":
        lines.append(say("desktop.lite"))
    lines.append(say("desktop.mend") if failed else say("desktop.delete_download"))
    lines.append(say("desktop.to_remove", name=say("desktop.uninstall_shortcut"), menu=menu))
    rule = "=" * 72
    click.echo("\n".join(["", rule, *lines, rule]))
