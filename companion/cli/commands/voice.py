"""`bgref voice`: fetches Piper's clearer voices."""

import argparse

from companion.settings import read_settings
from companion.speech import language_code
from companion.speech.voice import PIPER_VOICES, fetch_voice
from companion.system.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=PIPER_VOICES, type=language_code, help="only this one; by default all"
    )
    parser.epilog = "Each voice is about 63 MB, from rhasspy/piper-voices on Hugging Face."


def run(args: argparse.Namespace) -> int:
    fetched, failures = False, []
    for language in [args.language] if args.language else PIPER_VOICES:
        try:
            print(f"{language}: {fetch_voice(language)}", flush=True)
            fetched = True
        except BadInput as error:
            failures.append(str(error))
    if fetched and read_settings()[0].speech.voice == "espeak":
        print('To hear it, remove voice = "espeak" from settings.toml.')
    elif fetched:
        print("Piper speaks from bgref's next start.")
    if failures:
        raise BadInput("; ".join(dict.fromkeys(failures)))
    return 0
