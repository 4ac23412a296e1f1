# Completion of gpunoise for bash. This file is generated when gpunoise is built.
