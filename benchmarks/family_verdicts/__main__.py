"""Score the verdicts on families: `python -m benchmarks.family_verdicts --help`."""

import click

from benchmarks.family_verdicts.recipes import RECIPES
from benchmarks.family_verdicts.score import LEAST_FOUND, MOST_ALARMED, Score
from benchmarks.measuring import print_headings, print_row


@click.command()
@click.option("--seed", default=2027, show_default=True)
@click.option("--each", default=40, show_default=True, help="Cases of each recipe and kind.")
def main(seed, each):
    score = Score(seed, each)
    print_headings(["Fault"], ["Found"])
    for fault in dict.fromkeys(recipe.fault for recipe in RECIPES if recipe.fault):
        print_row(fault, f"{score.share(fault):.1%}")
    print(f"\nPlain faults found: {score.found:.1%}, for a target of {LEAST_FOUND:.0%}.")
    print(f"Sound models with any alarm: {score.alarmed:.1%}, for a limit of {MOST_ALARMED:.0%}.\n")
    print_headings(["Short of its target", "Outcome", "Said instead"], ["Share"])
    for recipe, share, said in score.shortfalls():
        instead = ", ".join(f"{name} {times}" for name, times in said.most_common())
        verb = "found" if recipe.fault else "alarmed"
        print_row(recipe.name, recipe.kind, instead, f"{share:.0%} {verb}")


if __name__ == "__main__":
    main()
