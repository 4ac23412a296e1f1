#compdef gpunoise
# Completion of gpunoise for zsh. This file is generated when gpunoise is built.
