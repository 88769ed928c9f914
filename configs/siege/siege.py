"""A siege, fought with dice. It plays one game and exits, and knows nothing of sweep.

Each round the attacker rolls three dice and the defender two, or as many as they have
soldiers. The highest are paired off, and the lower of each pair costs a soldier.
"""

import argparse
import random

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--attackers", type=int, default=10)
parser.add_argument("--defenders", type=int, default=10)
parser.add_argument("--seed", type=int)
args = parser.parse_args()
dice = random.Random(args.seed)


def roll(count):
    return sorted((dice.randint(1, 6) for _ in range(count)), reverse=True)


attackers, defenders, rounds = args.attackers, args.defenders, 0
while attackers and defenders:
    rounds += 1
    for attack, defence in zip(roll(min(3, attackers)), roll(min(2, defenders))):
        if attack > defence:
            defenders -= 1
        else:
            attackers -= 1

print(f"{attackers} attackers and {defenders} defenders are left.")
print(f"winner={'attacker' if attackers else 'defender'} rounds={rounds}")
