"""Usage: check_plans.py SCHEMA PLAN...

Prints "PLAN: cause" for each plan that the JSON Schema refuses.
"""

import json
import sys
from pathlib import Path

import yaml
from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match


class Loader(yaml.SafeLoader):
    """Reads a date as text, as editors do."""


Loader.add_constructor("tag:yaml.org,2002:timestamp", Loader.construct_yaml_str)


def main(schema_file: Path, *plans: Path) -> None:
    schema = json.loads(schema_file.read_text(encoding="utf-8"))
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    for plan in plans:
        error = best_match(validator.iter_errors(yaml.load(plan.read_bytes(), Loader)))
        if error is not None:
            print(f"{plan}: {error.message}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
