"""A whole player. Try it: cuatro match "python3 centre.py" easy"""

import sys

for line in sys.stdin:
    moves = line.strip()  # The columns played, such as 4453, or - for none.
    open_columns = [column for column in "4352617" if moves.count(column) < 6]
    print(open_columns[0], flush=True)
