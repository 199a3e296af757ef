"""Print csrc/math/exp_constants.c. Pipe the output through clang-format."""

import struct
from decimal import Decimal, getcontext

TABLE_BITS = 8
TABLE_SIZE = 1 << TABLE_BITS


def bits_of(value: float) -> int:
    return int.from_bytes(struct.pack(">d", value))


def double_of(bits: int) -> float:
    return float(struct.unpack(">d", bits.to_bytes(8))[0])


def main() -> None:
    getcontext().prec = 60
    step = Decimal(2).ln() / TABLE_SIZE
    step_high = double_of(bits_of(float(step)) >> 21 << 21)
    table = [
        double_of(bits_of(float((step * j).exp())) - (j << (52 - TABLE_BITS))).hex()
        for j in range(TABLE_SIZE)
    ]
    print(f"""// Written by scripts/exp_constants.py. Do not edit.
#include "math/exp_constants.h"

const ks_exp_constants ks_exp_numbers = {{
    .steps_per_unit = {float(1 / step).hex()},
    .step_high = {step_high.hex()},
    .step_low = {float(step - Decimal(step_high)).hex()},
    .rounder = 0x1.8p52,
    .lowest = -708.39,
    .taylor = {{1.0 / 2, 1.0 / 6, 1.0 / 24}},
}};

const double ks_exp_table[KS_EXP_TABLE_SIZE] = {{{", ".join(table)}}};""")


if __name__ == "__main__":
    main()
