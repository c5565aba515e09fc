"""The `wellsent` command. Each subcommand is loaded only when it is run."""

import argparse
import os
import pkgutil
import sys
from importlib import metadata

from crm.runtime.address import LOOPBACK
from crm.runtime.errors import CannotStart
from crm.runtime.parts import ALL_PARTS, PARTS_BY_NAME

DEFAULT_PORT = 8000


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crm.settings")
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except CannotStart as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    load = pkgutil.resolve_name
    # Django reads the arguments of these two.
    if arguments[:1] == ["manage"]:
        load("crm.runtime.manage:manage")("wellsent manage", arguments[1:])
        return
    if arguments[:1] == ["create-workspace"]:
        load("crm.runtime.manage:create_workspace")(arguments[1:])
        return
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.version:
        print(f"wellsent {metadata.version('wellsent')}")
    elif options.command == "serve":
        load("crm.runtime.serve:serve")(options.host, options.port, parts=options.only)
    elif options.command == "demo":
        load("crm.runtime.serve:demo")(options.port)
    elif options.command == "health":
        load("crm.runtime.checking:check")()
    elif options.command == "sandbox":
        load("crm.sandbox.command:run")(options.port, options.json, seed=options.seed, second_number=options.second)
    elif options.command == "backup":
        load("crm.runtime.backups.backing_up:back_up")(options.file)
    elif options.command == "restore":
        load("crm.runtime.backups.restoring:restore")(options.file)
    elif options.command == "rotate-keys":
        load("crm.runtime.rotating:rotate_keys")()
    elif options.command == "mcp":
        load("crm.mcp.server:run")()
    else:
        parser.print_help()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wellsent", description="A self-hosted WhatsApp CRM.")
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    demo = commands.add_parser("demo", help="try it with a sample shop; nothing reaches WhatsApp")
    demo.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")

    serve = commands.add_parser("serve", help="run Wellsent until Ctrl-C")
    serve.add_argument("--host", default=LOOPBACK, help="the address to listen on; default: %(default)s")
    serve.add_argument("--port", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    about = f"run only these, with commas between, as one of several machines: {', '.join(PARTS_BY_NAME)}"
    serve.add_argument("--only", type=_parts, default=ALL_PARTS, metavar="PARTS", help=about)

    about = "exit with 0 if the parts that `serve` runs on this machine are working, else name those that are not"
    commands.add_parser("health", help=about, description=about)

    commands.add_parser("create-workspace", help="make a workspace, its owner and an API key")

    about = "write the database, media and keys to one file, whether or not Wellsent is running"
    commands.add_parser("backup", help=about, description=about).add_argument("file", metavar="FILE")
    about = "restore a backup into an empty DATA_DIR, with whatever was waiting to be sent paused"
    commands.add_parser("restore", help=about, description=about).add_argument("file", metavar="FILE")

    about = "replace the generated keys, or move every stored secret to the first key in MASTER_KEY"
    commands.add_parser("rotate-keys", help=about, description=about)

    sandbox = commands.add_parser("sandbox", help="run a local stand-in for Meta's Cloud API")
    sandbox.add_argument("--port", type=_port, default=0, help="default: any free port")
    sandbox.add_argument("--json", action="store_true", help="print the ready number as one line of JSON")
    sandbox.add_argument("--seed", type=int, default=0, help="decides how the made-up recipients behave")
    sandbox.add_argument("--second-number", dest="second", action="store_true", help="add the demo's second number")

    about = "serve an assistant's tools over MCP on stdio, given WELLSENT_URL and WELLSENT_API_KEY"
    commands.add_parser("mcp", help=about, description=about)

    commands.add_parser("manage", help="run a Django management command")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number up to 65535.")
    return int(text)


def _parts(text: str) -> tuple[str, ...]:
    names = [name.strip() for name in text.split(",")]
    if unknown := [name for name in names if name not in PARTS_BY_NAME]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not a part. Choose from {', '.join(PARTS_BY_NAME)}.")
    return tuple(part for part in ALL_PARTS if any(part in PARTS_BY_NAME[name] for name in names))


if __name__ == "__main__":
    main()
