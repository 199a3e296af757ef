"""What scikit-learn lacks, in a few lines of NumPy each. An exported script holds only those that it uses.

A class takes the parameters of the step that it stands for, in snake case and with the same defaults.
`npm run generate` copies them into js/generated/python.js.
"""
