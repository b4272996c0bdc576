"""What the accuracy scripts share: reading labelled rows, counting outcomes, and the command line."""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


def outcome_of(said, label):
    """`said` is what the rule answered: True, False, or None where it left the item for review."""
    return "REVIEW" if said is None else "right" if said == label else "wrong"


def tally(results):
    """Each result has a `kind`, a `lang` and an `outcome`."""
    counts = defaultdict(Counter)
    for result in results:
        counts[result.kind, result.lang][result.outcome] += 1
    return dict(sorted(counts.items()))


def report(about, noun, labelled, functionchat, crossed=None):
    """`labelled(file)` and `functionchat(folder)` give results, each of which prints as its line among the misses."""
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, help=f"labelled {noun}, as JSON Lines")
    parser.add_argument("--functionchat", type=Path, metavar="DIR", help="the folder of FunctionChat-Bench's files")
    parser.add_argument("--misses", action="store_true", help=f"list the {noun} read wrongly or left for review")
    if crossed:
        parser.add_argument(
            "--crossed", dest="read", action="store_const", const=crossed, help="pair true replies with other words"
        )
    parser.set_defaults(read=labelled)
    options = parser.parse_args()
    if not options.files and not options.functionchat:
        parser.error(f"name a file of {noun}, or --functionchat")
    try:
        results = [result for path in options.files for result in options.read(path)]
        results += functionchat(options.functionchat) if options.functionchat else []
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the {noun}: {error!r}")
    counts = tally(results) | {("all", ""): Counter(result.outcome for result in results)}
    width = max(len(kind) for kind, _ in counts)
    print(f"{'kind':{width}}  lang  {noun:>7}  right         wrong        REVIEW")
    for (kind, lang), count in counts.items():
        shares = "".join(f"{count[key]:6} ({count[key] / (count.total() or 1):5.1%})" for key in ("wrong", "REVIEW"))
        print(f"{kind:{width}}  {lang:4}  {count.total():7}  {count['right']:5}{shares}")
    if options.misses:
        misses = (result for result in results if result.outcome != "right")
        print(*sorted(misses, key=lambda miss: (miss.outcome, miss.kind, miss.lang)), sep="\n")
