"""Minimises a file of equations from benches/ratios/peers.rs with OR-Tools CP-SAT.

Prints the seconds of the solve alone, its status, and the plan if it found one.
"""

import sys
from pathlib import Path

from ortools.sat.python import cp_model


def main(path: str, seconds: float) -> None:
    _, colors, *buttons = Path(path).read_text().splitlines()
    model = cp_model.CpModel()
    pressed = [model.new_bool_var(f"b{index}") for index in range(len(buttons))]
    # An XOR constraint asks for an odd sum, so a white stone starts with a constant 1.
    sums = [[] if color == "1" else [model.new_constant(1)] for color in colors.split()]
    for button, line in zip(pressed, buttons, strict=True):
        for stone in line.split()[1:]:
            sums[int(stone)].append(button)
    for terms in sums:
        model.add_bool_xor(terms)
    model.minimize(sum(pressed))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    plan = "".join(str(solver.value(button)) for button in pressed) if found else ""
    print(solver.wall_time, solver.status_name(status), plan)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
