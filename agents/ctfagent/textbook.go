package ctfagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/ctf"
)

//go:embed textbook.go ctfagent.go
var textbookSource embed.FS

// Textbook plays either side by a short list of rules, and remembers nothing.
var Textbook = sim.Policy[ctf.View, ctf.Move]{
	Name:   "textbook",
	Help:   "attackers chase and shoot what they see, defenders flee or shield; neither remembers anything",
	Source: textbookSource,
	New: func(seat sim.Seat) (agent, error) {
		if seat.Side == ctf.Attacker {
			return textbookAttacker(seat.Rand), nil
		}
		return textbookDefender(seat.Rand), nil
	},
}.Ignoring("turn_limit").Ignoring(ctf.StockKeys()...).Forkable()

// The two agents are closures, which saves the extra call of a method value. They
// are kept from being inlined, since the compiler would then inline less into them.
//
//go:noinline
func textbookAttacker(r *sim.Rand) agent {
	return agent{Act: func(v *ctf.View) ctf.Move {
		walks := v.Walks()
		if flag, ok := v.Flag(); ok {
			walks = walks.Nearest(flag)
		} else if seen := v.Seen() & ctf.Defenders; seen != 0 {
			targets := v.Targets()
			chosen := v.At(mostImportant(v, prefer(seen, targets)))
			if targets != 0 {
				return ctf.Move{Action: ctf.Shoot, To: chosen}
			}
			walks = walks.Nearest(chosen)
		}
		return walks.Pick(ctf.Walk, r)
	}}
}

// mostImportant ranks defenders: the unshielded first, then the flag's holder,
// then by rank.
func mostImportant(v *ctf.View, defenders ctf.Pieces) ctf.Piece {
	if defenders&(defenders-1) == 0 { // just one
		return defenders.First()
	}
	return prefer(prefer(defenders, ^v.Shielded()), v.Holder()).First()
}

//go:noinline
func textbookDefender(r *sim.Rand) agent {
	return agent{Act: func(v *ctf.View) ctf.Move {
		walks := v.Walks()
		if flag, ok := v.Flag(); ok {
			walks = walks.Nearest(flag)
		} else if threats := v.Armed(); threats != 0 {
			chief := v.At(threats.First())
			walks = v.SafeWalks(threats)
			if walks.Empty() && v.Stock() > 0 {
				return shieldAgainst(v.Here(), chief)
			}
			walks = walks.Farthest(chief)
		}
		return walks.Pick(ctf.Walk, r)
	}}
}
