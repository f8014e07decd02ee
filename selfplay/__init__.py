"""Games of Oblivion between programs, against which the app and its advice are tried. Not shipped."""
