"""Applies the installed TextMate grammar, as an editor does."""
import json
import re

GROUPS = {"comment": "Comment", "storage": "Type", "entity.other": "Label",
          "constant.numeric": "Number", "string": "String", "entity.name": "Identifier",
          "keyword": "Statement", "invalid": "Error",
          "support": "Function", "constant.other": "Constant", "variable.parameter": "PreProc",
          "variable.language": "Special", "constant.character": "SpecialChar"}


def colour_by_grammar(path):
    folder = "my prefix/share/gpunoise/textmate/"
    named = json.load(open(folder + "package.json"))["contributes"]["grammars"][0]
    grammar = json.load(open(folder + named["path"]))
    assert grammar["scopeName"] == named["scopeName"]
    for line in open(path).read().splitlines():
        start = 0
        while True:
            # The match that starts first wins, and among those the first rule's.
            found = [(match.start(), order, match, rule["name"])
                     for order, rule in enumerate(grammar["patterns"])
                     if (match := re.compile(rule["match"]).search(line, start))]
            if not found:
                break
            _, _, match, scope = min(found, key=lambda item: item[:2])
            group = next(group for prefix, group in GROUPS.items() if scope.startswith(prefix))
            print(f"{group}:{match.group()}|", end="")
            start = match.end()
