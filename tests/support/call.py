"""call.py FILE FUNCTION [ARGUMENT ...] calls a function of a test's Python file.

An argument that is a Python literal is passed as its value, and any other as a string. The file can
import the modules of this folder.
"""
import ast
import runpy
import sys


def value_of(argument):
    try:
        return ast.literal_eval(argument)
    except (SyntaxError, ValueError):
        return argument


path, function, *arguments = sys.argv[1:]
runpy.run_path(path)[function](*map(value_of, arguments))
