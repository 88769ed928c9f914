package battleshipagent

import (
	"embed"

	"sweep/sim"
	"sweep/sim/battleship"
)

//go:embed placer.go agent.go drawer.go probe.go
var placerSource embed.FS

var (
	// RandomPlacer draws uniformly from all legal layouts.
	RandomPlacer = placer(style{name: "random", borderWeight: 1}, "draws uniformly from all legal layouts")

	// Apart draws uniformly from the layouts in which no ships touch, even at a corner.
	Apart = placer(style{name: "apart", borderWeight: 1, apart: true}, "draws uniformly from the layouts in which no ships touch, even at a corner")

	// Edges makes a layout eight times as likely for each ship along the border.
	Edges = placer(style{name: "edges", borderWeight: 8}, "makes a layout eight times as likely for each ship that lies along the border")
)

// A style is what sets one placer apart from another.
type style struct {
	name         string
	apart        bool
	borderWeight int // of an outermost row or column, where the others have 1
}

func placer(s style, help string) policy {
	return policy{Name: s.name, Help: help, Sides: []string{"placer"}, Source: placerSource, New: s.newAgent}.Ignoring("ammo")
}

func (s style) newAgent(seat sim.Seat) (agent, error) {
	size, fleet := seat.Settings.Int("board_size"), battleship.Fleet(seat.Settings)
	if seat.Settings.Text("layout") == battleship.NoLayout {
		key := probeKey{s, size, seat.Settings.Text("fleet")}
		if !verdicts.get(key, func() bool { return s.canPlace(size, fleet) }) {
			return agent{}, s.tooDense(size)
		}
	}
	d := newDrawer(s, size, fleet)
	return agent{Act: func(v *battleship.View) battleship.Move {
		placed := len(v.Ships())
		for placed == 0 && !d.try(seat.Rand) {
			continue
		}
		return d.layout[placed].move()
	}}, nil
}

func (s style) tooDense(size int) error {
	last := "a layout"
	if s.apart {
		last = "a placer that lets ships touch"
	}
	return sim.BadParam("fleet", "too dense for the %s placer on a board of %d, where under one draw in 100,000 places it; use fewer or shorter ships, a larger board_size, or %s", s.name, size, last)
}
