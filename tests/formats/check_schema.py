"""Usage: check_schema.py FILE SCHEMA...

Validates each YAML document in FILE against one JSON Schema, or against the
CRD of its kind and version. Prints the faults, and exits 1 if there are any.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft4Validator
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for

Json = dict[str, Any]


def closed(schema: Json) -> Json:
    """The API server drops unknown keys silently; here they are faults."""
    result = dict(schema)
    if "properties" in schema:
        result["properties"] = {key: closed(value) for key, value in schema["properties"].items()}
        if not schema.get("x-kubernetes-preserve-unknown-fields"):
            result.setdefault("additionalProperties", False)
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            result[key] = closed(schema[key])
    return result


def crd_schema(document: Json, crds: list[Json]) -> Json | None:
    wanted = (document.get("apiVersion"), document.get("kind"))
    for spec in (crd["spec"] for crd in crds):
        for version in spec["versions"]:
            if wanted == (f"{spec['group']}/{version['name']}", spec["names"]["kind"]):
                return closed(version["schema"]["openAPIV3Schema"])
    return None


def faults(document: Json, schemas: list[Json]) -> Iterator[str]:
    is_crd = schemas[0].get("kind") == "CustomResourceDefinition"
    schema = crd_schema(document, schemas) if is_crd else schemas[0]
    if schema is None:
        yield f"no schema for {document.get('apiVersion')} {document.get('kind')}"
        return
    validator = Draft4Validator if is_crd else validator_for(schema)
    for error in validator(schema).iter_errors(document):
        cause = best_match([error])
        yield f"{'.'.join(map(str, cause.absolute_path))}: {cause.message}"


def load(path: Path) -> Json:
    text = path.read_text(encoding="utf-8")
    schema: Json = json.loads(text) if path.suffix == ".json" else yaml.load(text, yaml.CSafeLoader)
    return schema


def main(file: Path, *schema_files: Path) -> int:
    schemas = [load(path) for path in schema_files]
    documents = list(yaml.safe_load_all(file.read_text(encoding="utf-8")))
    found = [fault for document in documents for fault in faults(document, schemas)]
    print("\n".join(found) if documents else "no documents")
    return 0 if documents and not found else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
